"""`/pelman-admin season` and `/pelman-admin export`."""

import discord
from discord import app_commands

from bot.discord_ui.cog import ADMINS, PelmanCog, Services
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, Upload
from bot.discord_ui.page_button import NOBODY, page_button
from bot.game.refusal import Refused
from bot.game.totals import Ranking
from bot.store import seasons
from bot.store.export import csv_files
from bot.store.leaderboards import Listing
from bot.text.names import plain
from bot.text.standings.figures import listed

# A boosted server may take far larger files, but each is held in memory while it is sent.
_MOST_BYTES = 8 * 2**20


class Records(PelmanCog):
    group = ADMINS

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._exporting: set[int] = set()

    @app_commands.command()
    async def season(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            db, now = self.services.db, discord.utils.utcnow().timestamp()
            words = (await self.services.styles.of(context.guild_id)).words
            number, points = await seasons.close(db, context.guild_id, now)
            names = [plain(name) for name in await seasons.champions(db, context.guild_id, number)]
            text = words(
                "season.closed",
                count=len(names),
                names=listed(words, names),
                points=words("figure.points", count=points),
                season=number,
                next=number + 1,
            )
            final = Listing(context.guild_id, Ranking.POINTS, str(number))
            standings = page_button(words("season.button.standings"), final, 1, NOBODY)
            await context.reply(Post(text, [standings]), public=True)

    @app_commands.command()
    async def export(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            if context.guild_id in self._exporting:
                raise Refused("already_exporting")
            self._exporting.add(context.guild_id)
            try:
                await self._send_files(context)
            finally:
                self._exporting.remove(context.guild_id)

    async def _send_files(self, context: Context) -> None:
        most, part = min(context.interaction.filesize_limit, _MOST_BYTES), 0
        async for file in csv_files(self.services.db, context.guild_id, most):
            part += 1
            text = context.words("export.first" if part == 1 else "export.more", part=part)
            name = "pelman-results.csv" if part == 1 else f"pelman-results-{part}.csv"
            await context.reply(Post(text, upload=Upload(file, name)))
        if part == 0:
            raise Refused("nothing_to_export")
        if part > 1:
            await context.reply(context.words("export.done", parts=part))
