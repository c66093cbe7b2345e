"""Opening a table: `/pelman start` and `Rematch`."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui import permissions, threads
from bot.discord_ui.board.drawing_form import drawing_form
from bot.discord_ui.cog import PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.server.channels import require_game_channel
from bot.game.lobby import Lobby
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.store import games
from bot.tables import requests
from bot.tables.table import Table
from bot.text.names import plain
from bot.text.options import choices

_CHOICES = {
    name: [Choice(name=str(value), value=str(value)) for value in choices(name)]
    for name in ("ties", "pack", "matching", "layout", "level", "mode", "board")
}


class StartTable(PelmanCog):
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
    ) -> None:
        async with responding(interaction) as context:
            defaults = (await self.services.servers.get(context.guild_id)).defaults
            options = Options.of(defaults).changed(context.options)
            # As a server's default, threads have the blessing of its admins.
            may_open = interaction.permissions.create_public_threads or defaults.get("thread")
            if thread and not may_open:
                raise Refused("may_not_open_threads")
            if table := await self._open(context, options):
                if table.key.channel_id != context.channel_id:
                    link = f"<#{table.key.channel_id}>"
                    words = (await self.services.styles.of(context.guild_id)).words
                    text = words("start.thread", player=plain(context.person.name), thread=link)
                    await context.reply(text, public=True)
                elif table.saved.lobby.needs_drawing and not interaction.response.is_done():
                    await context.show_form(drawing_form(context.words, table))
                else:
                    await context.reply(context.words("start.opened"), brief=True)

    @control("rematch")
    async def rematch(self, context: Context, game_id: str) -> None:
        options = await games.options_of(self.services.db, int(game_id), context.guild_id)
        if options is None:
            raise Refused("stale")
        options = replace(options, thread=False)
        table = await self.services.registry.at(context.channel_id)
        if table and not table.view and table.options == options:  # someone else pressed it first
            await requests.join(table, context.person)
        else:
            await self._open(context, options)

    async def _open(self, context: Context, options: Options) -> Table | None:
        channel = context.interaction.channel
        require_game_channel(await self.services.servers.get(context.guild_id), context.interaction)
        in_new_thread = options.thread and not isinstance(channel, discord.Thread)
        if why_blocked := permissions.why_blocked(
            context.words, context.interaction, in_new_thread=in_new_thread
        ):
            await context.reply(why_blocked)
            return None
        lobby, registry = Lobby(options, (context.person,)), self.services.registry
        if not in_new_thread:
            return await registry.open(context.guild_id, context.channel_id, lobby)
        thread = await self._new_thread(context)
        try:
            return await registry.open(context.guild_id, thread.id, lobby)
        except Exception:
            await threads.discard(thread)
            raise

    async def _new_thread(self, context: Context) -> discord.Thread:
        words = (await self.services.styles.of(context.guild_id)).words
        title = words("start.thread_name", player=context.person.name)
        tasks, channel = self.services.displays.tasks, context.interaction.channel
        try:
            return await threads.create_promptly(tasks, channel, title)
        except Refused:
            context.warning = context.words("start.play_here")
            raise
