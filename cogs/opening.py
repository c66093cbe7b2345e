"""Opening a table: `/pelman start` and `Rematch`."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.game.lobby import Lobby
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.store import games
from bot.tables import requests
from bot.tables.table import Table
from bot.text.names import plain
from bot.text.options import choices
from cogs import permissions
from cogs.asking import NETWORK_ERRORS, Ask, answering
from cogs.base import PelmanCog, control
from cogs.sketch import drawing_form

_CHOICES = {
    name: [Choice(name=str(value), value=str(value)) for value in choices(name)]
    for name in ("ties", "pack", "matching", "layout", "level", "mode", "board")
}


class Opening(PelmanCog):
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
        async with answering(interaction) as ask:
            defaults = (await self.services.servers.get(ask.guild_id)).defaults
            options = Options.of(defaults).changed(ask.options)
            # As a server's default, threads have the blessing of its admins.
            may_open = interaction.permissions.create_public_threads or defaults.get("thread")
            if thread and not may_open:
                raise Refused("may_not_open_threads")
            if table := await self._open(ask, options):
                if table.place.channel_id != ask.channel_id:
                    link = f"<#{table.place.channel_id}>"
                    words = (await self.services.manners.of(ask.guild_id)).words
                    text = words("start.thread", player=plain(ask.person.name), thread=link)
                    await ask.tell(text, public=True)
                elif table.record.lobby.needs_drawing and not interaction.response.is_done():
                    await ask.show_form(drawing_form(ask.words, table))
                else:
                    await ask.tell(ask.words("start.opened"), brief=True)

    @control("rematch")
    async def rematch(self, ask: Ask, game_id: str) -> None:
        options = await games.options_of(self.services.db, int(game_id), ask.guild_id)
        if options is None:
            raise Refused("stale")
        options = replace(options, thread=False)
        table = await self.services.floor.at(ask.channel_id)
        if table and not table.view and table.options == options:  # someone else pressed it first
            await requests.join(table, ask.person)
        else:
            await self._open(ask, options)

    async def _open(self, ask: Ask, options: Options) -> Table | None:
        channel = ask.interaction.channel
        allowed = (await self.services.servers.get(ask.guild_id)).channels
        if allowed and not {ask.channel_id, getattr(channel, "parent_id", None)} & set(allowed):
            raise Refused("wrong_channel", channels=" ".join(f"<#{each}>" for each in allowed))
        in_new_thread = options.thread and not isinstance(channel, discord.Thread)
        if obstacle := permissions.obstacle(
            ask.words, ask.interaction, in_new_thread=in_new_thread
        ):
            await ask.tell(obstacle)
            return None
        channel_id = await self._new_thread(ask) if in_new_thread else ask.channel_id
        return await self.services.floor.open(
            ask.guild_id, channel_id, Lobby(options, (ask.person,))
        )

    async def _new_thread(self, ask: Ask) -> int:
        channel = ask.interaction.channel
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            raise Refused("no_threads_here")
        words = (await self.services.manners.of(ask.guild_id)).words
        try:
            thread = await channel.create_thread(
                name=words("start.thread_name", player=ask.person.name)[:100],
                type=discord.ChannelType.public_thread,
                auto_archive_duration=60,
            )
        except NETWORK_ERRORS as error:
            raise Refused("thread_failed") from error
        return thread.id
