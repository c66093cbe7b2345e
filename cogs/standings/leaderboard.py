"""`/pelman leaderboard`, and its menus and buttons."""

from typing import Literal

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.game.powers import Power
from bot.races.store import streaks
from bot.standings.messages.leaderboard import OWN_PAGE, leaderboard_controls
from bot.standings.store import leaderboards, seasons
from bot.standings.store.leaderboards import Listing
from bot.standings.store.rankings import RANKINGS, Competition
from bot.standings.store.totals import OpenPeriods
from bot.standings.text.leaderboard import leaderboard_text
from bot.store import members
from cogs.standings.names import refresh_name

# With no `by`, the board that decides the season is tried first, and then these.
_FIRST_CHOICES = ("points", "daily", "party", "tournaments", "wins", "solo")


class Leaderboard(PelmanCog):
    @app_commands.command()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Literal["points", "wins", "rating", "recall", "solo", "daily", "tournaments", "party"]
        | None = None,
        period: Literal["all", "month", "season"] = "all",
    ) -> None:
        async with responding(interaction, public=True) as context:
            guild_id = context.guild_id
            key = getattr(await self._open_periods(guild_id), period)
            listing = Listing(guild_id, RANKINGS[by or await self._with_people(guild_id, key)], key)
            await context.reply(await self._post(context, listing, 1, public=True), public=True)

    @control("leaderboard_by")
    async def choose_board(self, context: Context, period: str, owner: str) -> None:
        await self.turn_page(context, context.chosen, period, "1", owner)

    @control("leaderboard_period")
    async def choose_period(self, context: Context, by: str, owner: str) -> None:
        await self.turn_page(context, by, context.chosen, "1", owner)

    @control("leaderboard")
    async def turn_page(
        self, context: Context, by: str, period: str, page: str, owner: str
    ) -> None:
        """Updates the message for the member who asked for it. Others get a private copy.

        So does that member, if Discord no longer lets the message be edited.
        """
        listing = Listing(context.guild_id, RANKINGS[by], period)
        if page == OWN_PAGE:
            number = await leaderboards.page_of(self.services.db, listing, context.user_id)
        else:
            number = int(page)
        message = context.interaction.message
        if message and int(owner) == context.user_id:
            public = not message.flags.ephemeral
            if await context.update(await self._post(context, listing, number, public=public)):
                return
        await context.reply(await self._post(context, listing, number, public=False))

    async def _post(self, context: Context, listing: Listing, number: int, *, public: bool) -> Post:
        db, guild_id = self.services.db, context.guild_id
        words = (await self.services.styles.of(guild_id)).words if public else context.words
        settings, current = (
            await self.services.servers.get(guild_id),
            await self._open_periods(guild_id),
        )
        await refresh_name(db, context.interaction.user)
        page = await leaderboards.page(db, listing, number, context.user_id)
        ended, season = listing.period not in current, None
        if listing.ranking is Competition.DAILY and not ended:
            now = clock.now()
            page = await streaks.added_to(db, page, settings.today(now), now)
        if listing.period.isdigit():
            season = await seasons.closed(db, guild_id, int(listing.period))
        if season and season.ranking is listing.ranking:
            page = await leaderboards.with_final_places(db, page, season)
        shown = [entry.user_id for entry in [*page.entries, page.own] if entry]
        acts = () if ended else await seasons.acts_of(db.report, guild_id, int(current.season))
        text = leaderboard_text(
            words,
            page,
            season=season,
            timezone=settings.timezone,
            ended=ended,
            removals=[act for act in acts if act.power is Power.ERASE],
            ambiguous=await members.sharing_a_name(db, guild_id, shown),
        )
        periods = await leaderboards.periods_to_offer(db, listing, current)
        return Post(text, leaderboard_controls(words, page, periods, context.user_id))

    async def _with_people(self, guild_id: int, period: str) -> str:
        """The name of a board that is not empty, if there is one."""
        settings = await self.services.servers.get(guild_id)
        for name in (settings.champion_by, *_FIRST_CHOICES):
            listing = Listing(guild_id, RANKINGS[name], period)
            if await leaderboards.has_players(self.services.db, listing):
                return name
        return _FIRST_CHOICES[0]

    async def _open_periods(self, guild_id: int) -> OpenPeriods:
        season = await seasons.current(self.services.db, guild_id)
        settings = await self.services.servers.get(guild_id)
        return OpenPeriods.at(clock.now(), season, settings)
