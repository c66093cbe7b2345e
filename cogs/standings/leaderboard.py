"""`/pelman leaderboard` and its page buttons."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Literal

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Control, Post
from bot.discord_ui.paging import previous_and_next
from bot.discord_ui.server.names import refresh_name
from bot.races.store import streaks
from bot.standings.messages.page_button import page_button, page_id
from bot.standings.rules.totals import Period
from bot.standings.store import leaderboards, seasons
from bot.standings.store.leaderboards import Listing, Page
from bot.standings.store.rankings import RANKINGS, Competition
from bot.standings.store.totals import ALL_TIME, is_month, period_key
from bot.standings.text.leaderboard import leaderboard_text, period_name
from bot.store import members
from bot.text.catalogue import Words

_OWN_PAGE = "own"


class Leaderboard(PelmanCog):
    @app_commands.command()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Literal[
            "points", "wins", "rating", "recall", "solo", "daily", "tournaments"
        ] = "points",
        period: Literal["all", "month", "season"] = "all",
    ) -> None:
        async with responding(interaction, public=True) as context:
            key = await self._current(context.guild_id, Period(period))
            listing = Listing(context.guild_id, RANKINGS[by], key)
            await context.reply(await self._post(context, listing, 1, public=True), public=True)

    @control("leaderboard")
    async def turn_page(
        self, context: Context, by: str, period: str, page: str, owner: str
    ) -> None:
        """Updates the message for the member who asked for it. Others get a private copy.

        So does that member, if Discord no longer lets the message be edited.
        """
        listing = Listing(context.guild_id, RANKINGS[by], period)
        if page == _OWN_PAGE:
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
        db = self.services.db
        words = (await self.services.styles.of(context.guild_id)).words if public else context.words
        await refresh_name(db, context.interaction.user)
        page = await leaderboards.page(db, listing, number, context.user_id)
        controls = list(_page_buttons(words, page, context.user_id))
        others, ended = await self._other_periods(listing)
        controls += [
            page_button(period_name(words, key), listing._replace(period=key), 1, context.user_id)
            for key in others
        ]
        settings = await self.services.servers.get(context.guild_id)
        if listing.ranking is Competition.DAILY and not ended:
            now = clock.now()
            page = await streaks.added_to(db, page, settings.today(now), now)
        season = None
        if listing.period.isdigit():
            season = await seasons.closed(db, context.guild_id, int(listing.period))
        shown = [entry.user_id for entry in [*page.entries, page.own] if entry]
        text = leaderboard_text(
            words,
            page,
            season=season,
            timezone=settings.timezone,
            ended=ended,
            ambiguous=await members.sharing_a_name(db, context.guild_id, shown),
        )
        return Post(text, controls)

    async def _current(self, guild_id: int, period: Period) -> str:
        """The key of this month or this season."""
        season = await seasons.current(self.services.db, guild_id)
        settings = await self.services.servers.get(guild_id)
        return period_key(period, season, clock.now(), settings)

    async def _other_periods(self, listing: Listing) -> tuple[list[str], bool]:
        """The keys of the periods just before and after this one, and whether it has ended."""
        guild_id, _, key = listing
        if key == ALL_TIME:
            return [], False
        if is_month(key):
            first = await leaderboards.first_month(self.services.db, listing) or key
            latest, start = (
                await self._current(guild_id, Period.MONTH),
                date.fromisoformat(f"{key}-01"),
            )
            before, after = (f"{start + timedelta(days):%Y-%m}" for days in (-1, 31))
            return [before] * (key > first) + [after] * (key < latest), key < latest
        number, open_season = int(key), await seasons.current(self.services.db, guild_id)
        others = [str(other) for other in (number - 1, number + 1) if 1 <= other <= open_season]
        return others, number < open_season


def _page_buttons(words: Words, page: Page, owner: int) -> Iterator[Control]:
    yield from previous_and_next(
        words, page.paging, lambda number: page_id(page.listing, number, owner)
    )
    if page.paging.pages > 1:
        yield page_button(words("leaderboard.button.own"), page.listing, _OWN_PAGE, owner)
