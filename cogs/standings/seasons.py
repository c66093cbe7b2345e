"""`/pelman-admin season`, monthly seasons, and the champions' announcement and role."""

import discord
from discord import app_commands

from bot.commands.cog import ADMINS, PelmanCog
from bot.discord_ui.connection import clock
from bot.discord_ui.context import responding
from bot.discord_ui.message import Post
from bot.discord_ui.server.jobs import job, run_due_jobs
from bot.standings.messages.champion_role import move_role, why_not_given
from bot.standings.messages.page_button import NOBODY, page_button
from bot.standings.store import leaderboards, seasons
from bot.standings.store.leaderboards import Listing
from bot.standings.store.seasons import Season
from bot.standings.text.season import closing_text, title_text
from bot.text.catalogue import Words

# This many mentions fit in one message beside the longest text.
_MENTIONS_PER_MESSAGE = 50


class Seasons(PelmanCog):
    group = ADMINS

    @app_commands.command()
    async def season(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            settings = await self.services.servers.get(context.guild_id)
            try:
                number, _ = await seasons.close(
                    self.services.db,
                    context.guild_id,
                    clock.now(),
                    announce=settings.announcements != context.channel_id,
                )
            finally:  # even after a refusal, a monthly season may have closed
                run_due_jobs(self.services.client)
            for post in await self.announcement(context.guild_id, str(number)):
                await context.reply(post, public=True)
            if settings.champion_role and interaction.guild:
                context.warning = why_not_given(
                    context.words, interaction.guild, settings.champion_role
                )

    @job(seasons.END_MONTH)
    async def end_month(self, guild_id: int, _: str) -> list[Post]:
        await seasons.catch_up(self.services.db, guild_id, clock.now())
        return []

    @job(seasons.MOVE_ROLE)
    async def update_role(self, guild_id: int, _: str) -> list[Post]:
        role_id = (await self.services.servers.get(guild_id)).champion_role
        if guild := self.services.client.get_guild(guild_id):
            await move_role(self.services.db, guild, role_id)
        return []

    @job(seasons.ANNOUNCE_CHAMPIONS)
    async def announcement(self, guild_id: int, number: str) -> list[Post]:
        """The messages that close a season."""
        db, words = self.services.db, (await self.services.styles.of(guild_id)).words
        season = await seasons.closed(db, guild_id, int(number))
        assert season
        listing = Listing(guild_id, season.ranking, number)
        champion = next(iter(season.champions), None)
        entry = await leaderboards.entry_of(db, listing, champion) if champion else None
        return _posts(words, closing_text(words, season, entry), listing, season)

    @job(seasons.ANNOUNCE_SUCCESSORS)
    async def successors(self, guild_id: int, number: str) -> list[Post]:
        words = (await self.services.styles.of(guild_id)).words
        season = await seasons.closed(self.services.db, guild_id, int(number))
        if not (season and season.champions):
            return []
        listing = Listing(guild_id, season.ranking, number)
        return _posts(words, title_text(words, season), listing, season)


def _posts(words: Words, text: str, listing: Listing, season: Season) -> list[Post]:
    """`text` and a mention of every champion, in as many messages as that takes."""
    champions = list(season.champions)
    first, *others = [
        champions[start : start + _MENTIONS_PER_MESSAGE]
        for start in range(0, len(champions) or 1, _MENTIONS_PER_MESSAGE)
    ]
    standings = page_button(words("season.button.standings"), listing, 1, NOBODY)
    return [
        Post(f"{text}\n{_mentions(first)}".strip(), [standings], pings=first),
        *(Post(_mentions(group), pings=group) for group in others),
    ]


def _mentions(user_ids: list[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
