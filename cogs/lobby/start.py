"""Opening a table: `/pelman start`, `Open in a thread`, `Rematch` and `Reopen`."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui import permissions, threads
from bot.discord_ui.board import thread_offer
from bot.discord_ui.board.drawing_form import drawing_form
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.cog import PelmanCog, Services, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.packs import suggestions
from bot.discord_ui.server.channels import require_game_channel
from bot.game.defaults import defaults_behind
from bot.game.lobby import Lobby
from bot.game.options import Options, Value
from bot.game.packs import Pack
from bot.game.presets import choices_in
from bot.game.refusal import Refused
from bot.store import games
from bot.tables import requests
from bot.tables.limits import TableLimits
from bot.tables.table import Table
from bot.text.catalogue import Words
from bot.text.names import plain, readable_name
from bot.text.options import choices, quote_options, read_quoted

_CHOICES = {
    name: [Choice(name=str(value), value=str(value)) for value in choices(name)]
    for name in ("ties", "matching", "layout", "level", "mode", "board")
}


class StartTable(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._limits = TableLimits(services.db, services.registry)
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._offers_in_use: set[int] = set()  # message ids

    @app_commands.command()
    @app_commands.choices(**_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        rounds: Range[int, 1, 20] | None = None,
        ties: str | None = None,
        pack: str | None = None,
        pairs: Range[int, 4, 40] | None = None,
        decks: Range[int, 1, 4] | None = None,
        jokers: bool | None = None,
        matching: str | None = None,
        one_flip: bool | None = None,
        layout: str | None = None,
        turn_seconds: Range[int, 10, 600] | None = None,
        reveal_seconds: Range[int, 2, 60] | None = None,
        computers: Range[int, 0, 11] | None = None,
        level: str | None = None,
        mode: str | None = None,
        board: str | None = None,
        thread: bool | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        async with responding(interaction) as context:
            given = {name: value for name, value in context.options.items() if name != "opponent"}
            invited = (_invited_id(context, opponent),) if opponent else ()
            lobby = await self._lobby(context, given, invited)
            try:
                table = await self._open(context, lobby)
            except Refused as refused:
                if not thread_offer.helps(refused, interaction):
                    raise
                await context.reply(thread_offer.post(context.words, refused, given, invited))
                return
            if table is None:
                return
            if invited or table.key.channel_id != context.channel_id:
                await self._announce(context, table, invited)
            elif lobby.needs_drawing and not interaction.response.is_done():
                await context.show_form(drawing_form(context.words, table))
            else:
                await context.reply(context.words("start.opened"), brief=True)

    @start.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(
            [*Pack, *await self.services.packs.names(interaction.guild_id or 0)], typed
        )

    @control("thread")
    async def open_in_thread(self, context: Context, *invited_ids: str) -> None:
        offer, invited = _pressed_message(context), tuple(map(int, invited_ids))
        if offer.id in self._offers_in_use:  # a double tap
            return
        self._offers_in_use.add(offer.id)
        try:
            lobby = await self._lobby(
                context, read_quoted(_after_first_line(offer)) | {"thread": True}, invited
            )
            if table := await self._open(context, lobby):
                await context.update(context.words("start.opened"))
                await self._announce(context, table, invited)
        finally:
            self._offers_in_use.remove(offer.id)

    @control("rematch")
    async def rematch(self, context: Context, game_id: str) -> None:
        game = await games.load(self.services.db, int(game_id), context.guild_id)
        if game is None:
            raise Refused("stale")
        players = (seat.user_id for seat in game.start.seats)
        others = tuple(each for each in players if each and each != context.user_id)
        await self._open_again(context, int(game_id), game.start.options, others)

    @control("reopen")
    async def reopen(self, context: Context, table_id: str) -> None:
        options = Options().changed(read_quoted(_after_first_line(_pressed_message(context))))
        await self._open_again(context, int(table_id), options)

    async def _open_again(
        self, context: Context, follows: int, options: Options, expected: tuple[int, ...] = ()
    ) -> None:
        """The first to press the button opens a lobby, and the others join that lobby."""
        options = await self.services.packs.fit(context.guild_id, replace(options, thread=False))
        async with self._channel_locks.setdefault(context.channel_id, asyncio.Lock()):
            table = await self.services.registry.at(context.channel_id)
            lobby = table.saved.state if table else None
            if (
                table
                and isinstance(lobby, Lobby)
                and (lobby.follows == follows or lobby.options == options)
            ):
                await requests.join(table, context.person)
                return
            # If the host chooses another preset, the server's defaults apply again.
            defaults = (await self.services.servers.get(context.guild_id)).defaults
            replaced = {name: defaults[name] for name in options.non_defaults() if name in defaults}
            chosen = replaced | choices_in(options)
            lobby = Lobby(
                options, (context.person,), chosen=chosen, expected=expected, follows=follows
            )
            await self._open(context, lobby)

    async def _lobby(
        self, context: Context, given: Mapping[str, Value], invited: tuple[int, ...]
    ) -> Lobby:
        """A lobby with the server's default options and the `given` ones."""
        defaults = (await self.services.servers.get(context.guild_id)).defaults
        try:
            options = Options.of(defaults).changed(given)
        except Refused as refused:
            if causes := defaults_behind(refused, defaults, given):
                context.warning = _defaults_note(context.words, causes)
            raise
        options = await self.services.packs.fit(context.guild_id, options, exact="pairs" in given)
        # Where admins have made threads the default, every member may have one.
        may_open = context.interaction.permissions.create_public_threads or defaults.get("thread")
        if given.get("thread") and not may_open:
            raise Refused("may_not_open_threads")
        return Lobby(options, (context.person,), chosen={**defaults, **given}, expected=invited)

    async def _open(self, context: Context, lobby: Lobby) -> Table | None:
        """The new table, or None if the caller has been told which permission the bot lacks."""
        interaction, registry = context.interaction, self.services.registry
        require_game_channel(await self.services.servers.get(context.guild_id), interaction)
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

        await require_posted(context, self.services.displays.tasks, opened.first_post, give_up)
        return opened

    async def _new_thread(self, context: Context) -> discord.Thread:
        words = (await self.services.styles.of(context.guild_id)).words
        title = words("start.thread_name", player=context.person.name)
        tasks, channel = self.services.displays.tasks, context.interaction.channel
        try:
            return await threads.create_promptly(tasks, channel, title)
        except Refused:
            context.warning = await self._thread_advice(context)
            raise

    async def _thread_advice(self, context: Context) -> str:
        """What to add when no thread can be opened."""
        words, settings = context.words, await self.services.servers.get(context.guild_id)
        if settings.defaults.get("thread"):
            return f"{_defaults_note(words, {'thread': True})} {words('start.play_here')}"
        return words("start.play_here")

    async def _announce(self, context: Context, table: Table, invited: tuple[int, ...]) -> None:
        """Tells the channel about a table in a new thread, and notifies whoever is invited."""
        words = (await self.services.styles.of(context.guild_id)).words
        host, lines = plain(context.person.name), []
        if table.key.channel_id != context.channel_id:
            lines.append(words("start.thread", player=host, thread=f"<#{table.key.channel_id}>"))
        lines += [words("start.invitation", player=host, opponent=f"<@{each}>") for each in invited]
        await context.reply(Post("\n".join(lines), pings=invited), public=True)


def _invited_id(context: Context, opponent: discord.User | discord.Member) -> int:
    """The id of an opponent who can join a table here."""
    if opponent.id == context.user_id:
        raise Refused("opponent_is_you")
    if opponent.bot:
        raise Refused("opponent_is_bot")
    channel = context.interaction.channel
    if not isinstance(opponent, discord.Member) or (
        isinstance(channel, discord.abc.GuildChannel)
        and not (opponent.resolved_permissions or channel.permissions_for(opponent)).view_channel
    ):
        name = plain(readable_name(opponent.display_name, opponent.name))
        raise Refused("opponent_cannot_see", player=name)
    return opponent.id


def _pressed_message(context: Context) -> discord.Message:
    if context.interaction.message is None:
        raise Refused("stale")
    return context.interaction.message


def _after_first_line(message: discord.Message) -> str:
    """Where a thread offer and a closed lobby quote their options."""
    return message.content.partition("\n")[2]


def _defaults_note(words: Words, defaults: Mapping[str, Value]) -> str:
    return words("start.server_defaults", options=quote_options(defaults))
