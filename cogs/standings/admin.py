"""`/pelman-admin season` and `/pelman-admin export`."""

import discord
from discord import app_commands

from bot.game.refusal import Refused
from bot.game.totals import Ranking
from bot.store import seasons
from bot.store.export import csv_files
from bot.store.leaderboards import Listing
from bot.text.names import plain
from bot.text.standings.figures import listed
from cogs.asking import Ask, answering
from cogs.base import ADMINS, PelmanCog, Services
from cogs.posts import Post, Upload
from cogs.standings.leaderboard import NOBODY, page_button

# A boosted server may take far larger files, but each is held in memory while it is sent.
_MOST_BYTES = 8 * 2**20


class Records(PelmanCog):
    group = ADMINS

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._exporting: set[int] = set()

    @app_commands.command()
    async def season(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            ask.require_admin()
            db, now = self.services.db, discord.utils.utcnow().timestamp()
            words = (await self.services.manners.of(ask.guild_id)).words
            number, points = await seasons.close(db, ask.guild_id, now)
            names = [plain(name) for name in await seasons.champions(db, ask.guild_id, number)]
            text = words(
                "season.closed",
                count=len(names),
                names=listed(words, names),
                points=words("figure.points", count=points),
                season=number,
                next=number + 1,
            )
            final = Listing(ask.guild_id, Ranking.POINTS, str(number))
            standings = page_button(words("season.button.standings"), final, 1, NOBODY)
            await ask.tell(Post(text, [standings]), public=True)

    @app_commands.command()
    async def export(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            ask.require_admin()
            if ask.guild_id in self._exporting:
                raise Refused("already_exporting")
            self._exporting.add(ask.guild_id)
            try:
                await self._send_files(ask)
            finally:
                self._exporting.remove(ask.guild_id)

    async def _send_files(self, ask: Ask) -> None:
        most, part = min(ask.interaction.filesize_limit, _MOST_BYTES), 0
        async for file in csv_files(self.services.db, ask.guild_id, most):
            part += 1
            text = ask.words("export.first" if part == 1 else "export.more", part=part)
            name = "pelman-results.csv" if part == 1 else f"pelman-results-{part}.csv"
            await ask.tell(Post(text, upload=Upload(file, name)))
        if part == 0:
            raise Refused("nothing_to_export")
        if part > 1:
            await ask.tell(ask.words("export.done", parts=part))
