"""`/pelman-admin export`."""

import asyncio

import discord
from discord import app_commands

from bot.commands.cog import ADMINS, PelmanCog, Services
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, Upload
from bot.game.refusal import Refused
from bot.records.export import csv_files, sheets
from bot.standings.store import game_periods

# A boosted server may take far larger files, but each is held in memory while it is sent.
_MOST_BYTES = 8 * 2**20


class Export(PelmanCog):
    group = ADMINS

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._exporting: dict[int, asyncio.Task[object]] = {}  # by server

    async def cog_unload(self) -> None:
        """Stops each export while its admin can still be told."""
        for task in self._exporting.values():
            task.cancel()
        await asyncio.gather(*self._exporting.values(), return_exceptions=True)

    @app_commands.command()
    async def export(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            if context.guild_id in self._exporting:
                raise Refused("already_exporting")
            task = asyncio.current_task()
            assert task is not None
            self._exporting[context.guild_id] = task
            try:
                await context.defer()  # an upload could use up the three seconds
                await self._send_files(context)
            except asyncio.CancelledError:
                task.uncancel()
                raise Refused("export_stopped") from None
            finally:
                del self._exporting[context.guild_id]

    async def _send_files(self, context: Context) -> None:
        db, guild_id, words = self.services.db, context.guild_id, context.words
        settings = await self.services.servers.get(guild_id)
        await game_periods.fill_in(db, guild_id, settings.timezone)
        most, sent = min(context.interaction.filesize_limit, _MOST_BYTES), 0
        for sheet in sheets():
            part, holds = 0, words(f"export.sheet.{sheet.name}")
            async for file in csv_files(db, guild_id, most, sheet):
                part, sent = part + 1, sent + 1
                text = words("export.more", part=part) if part > 1 else holds
                name = f"pelman-{sheet.name}{f'-{part}' if part > 1 else ''}.csv"
                await context.reply(Post(text, upload=Upload(file, name)), needs_upload=True)
        if sent == 0:
            raise Refused("nothing_to_export")
        if sent > 1:
            await context.reply(words("export.done", parts=sent))
