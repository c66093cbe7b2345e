"""Opens a lobby for a member: in their channel, in a new thread, or as a rematch."""

from collections.abc import Mapping
from dataclasses import replace

import discord

from bot.commands.cog import Services
from bot.discord_ui import permissions, threads
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.context import Context
from bot.discord_ui.server.channels import require_game_channel
from bot.game.lobby import Lobby
from bot.game.options import Options, Value
from bot.game.presets import choices_in, defaults_behind, preset_with, without_preset_values
from bot.game.refusal import Refused
from bot.live.locks import Locks
from bot.tables import requests
from bot.tables.limits import TableLimits
from bot.tables.table import Table
from bot.text.catalogue import Words
from bot.text.options import quote_options


class TableStarter:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._limits = TableLimits(services.db, services.registry)
        self._channel_locks = Locks()

    async def open_again(
        self, context: Context, follows: int, options: Options, expected: tuple[int, ...] = ()
    ) -> Table | None:
        """The first to press the button opens a lobby, which is returned. The others join it."""
        options = await self._services.packs.fit(context.guild_id, replace(options, thread=False))
        async with self._channel_locks[context.channel_id]:
            table = await self._services.registry.at(context.channel_id)
            lobby = table.saved.state if table else None
            if (
                table
                and isinstance(lobby, Lobby)
                and (lobby.follows == follows or lobby.options == options)
            ):
                await requests.join(table, context.person)
                return None
            # If the host chooses another preset, the server's defaults apply again.
            defaults = (await self._services.servers.get(context.guild_id)).chosen_defaults
            replaced = {name: defaults[name] for name in options.non_defaults() if name in defaults}
            chosen = replaced | choices_in(options)
            lobby = Lobby(
                options, (context.person,), chosen=chosen, expected=expected, follows=follows
            )
            return await self.open(context, lobby)

    async def new_lobby(
        self, context: Context, given: Mapping[str, Value], invited: tuple[int, ...]
    ) -> Lobby:
        """A lobby with the server's default options, then a given preset, then the rest given."""
        settings = await self._services.servers.get(context.guild_id)
        given = await self._services.packs.resolved(context.guild_id, given)
        defaults, preset = settings.defaults, str(given.pop("preset", ""))
        start = Options.of(defaults)
        if preset:
            start = preset_with(preset, settings.chosen_defaults)
        elif start.has_own_pictures and "pack" not in given:
            start = Options().changed(defaults)  # with the pack's own layout and number of pairs
        try:
            options = start.changed(given)
        except Refused as refused:
            context.warning = _causes_note(
                context.words, defaults_behind(refused, start.non_defaults(), given), preset
            )
            raise
        options = await self._services.packs.fit(context.guild_id, options, exact="pairs" in given)
        # Where admins have made threads the default, every member may have one.
        may_open = context.interaction.permissions.create_public_threads or defaults.get("thread")
        if given.get("thread") and not may_open:
            raise Refused("may_not_open_threads")
        chosen = settings.chosen_defaults | given
        return Lobby(options, (context.person,), chosen=chosen, expected=invited)

    async def open(self, context: Context, lobby: Lobby) -> Table | None:
        """The new table, or None if the caller has been told which permission the bot lacks."""
        interaction, registry = context.interaction, self._services.registry
        require_game_channel(await self._services.servers.get(context.guild_id), interaction)
        in_new_thread = lobby.options.thread and not isinstance(interaction.channel, discord.Thread)
        if why_blocked := permissions.why_blocked(
            context.words, interaction, in_new_thread=in_new_thread
        ):
            advice = await self._thread_advice(context) if in_new_thread else ""
            await context.reply(f"{why_blocked}\n{advice}".rstrip())
            return None
        if not in_new_thread and (table := await registry.at(context.channel_id)) and table.refusal:
            context.warning = context.words.refusal(table.refusal)
        async with self._limits.opening(context.guild_id, context.user_id):
            thread = await self._new_thread(context) if in_new_thread else None
            channel_id = thread.id if thread else context.channel_id
            try:
                opened = await registry.open(context.guild_id, channel_id, lobby)
            except Exception:
                if thread:
                    await threads.discard(thread)
                raise

        async def give_up() -> None:
            await opened.abandon()
            if thread:
                await threads.discard(thread)

        await require_posted(context, self._services.tasks, opened.first_post, give_up)
        return opened

    async def _new_thread(self, context: Context) -> discord.Thread:
        words = (await self._services.styles.of(context.guild_id)).words
        title = words("start.thread_name", player=context.person.name)
        tasks, channel = self._services.tasks, context.interaction.channel
        try:
            return await threads.create_promptly(tasks, channel, title)
        except Refused:
            context.warning = await self._thread_advice(context)
            raise

    async def _thread_advice(self, context: Context) -> str:
        """What to add when no thread can be opened."""
        words, settings = context.words, await self._services.servers.get(context.guild_id)
        if settings.defaults.get("thread"):
            return f"{_defaults_note(words, {'thread': True})} {words('start.play_here')}"
        return words("start.play_here")


def _causes_note(words: Words, causes: Mapping[str, Value], preset: str | None) -> str:
    """Says where the options come from that conflict with the given ones."""
    from_server = without_preset_values(preset, causes)
    from_preset = {name: value for name, value in causes.items() if name not in from_server}
    lines = [_defaults_note(words, from_server)] if from_server else []
    if from_preset:
        name, options = words(f"preset.{preset}"), quote_options(from_preset)
        lines.append(words("start.preset_adds", preset=name, options=options))
    return "\n".join(lines)


def _defaults_note(words: Words, defaults: Mapping[str, Value]) -> str:
    return words("start.server_defaults", options=quote_options(defaults))
