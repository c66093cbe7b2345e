"""`/pelman leaderboard` and its page buttons."""

from collections.abc import Iterator
from typing import Literal

import discord
from discord import app_commands

from bot.game.totals import Period, Ranking
from bot.store import leaderboards, seasons
from bot.store.leaderboards import Listing, Page
from bot.store.totals import period_key
from bot.text.catalogue import Words
from bot.text.standings.leaderboard import leaderboard_text
from cogs.asking import Ask, answering
from cogs.base import PelmanCog, control
from cogs.posts import Control, Post, button

NOBODY = 0  # as a message's owner, so that everyone who presses gets a private copy

_OWN_PAGE = "own"


def page_button(
    label: str, listing: Listing, page: int | str, owner: int, *, disabled: bool = False
) -> Control:
    return button(
        label, "leaderboard", listing.ranking, listing.period, page, owner, disabled=disabled
    )


class Leaderboard(PelmanCog):
    @app_commands.command()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Literal["points", "wins", "rating", "recall", "solo"] = "points",
        period: Literal["all", "month", "season"] = "all",
    ) -> None:
        async with answering(interaction) as ask:
            season = await seasons.current(self.services.db, ask.guild_id)
            key = period_key(Period(period), season, discord.utils.utcnow().timestamp())
            listing = Listing(ask.guild_id, Ranking(by), key)
            await ask.tell(await self._post(ask, listing, 1, public=True), public=True)

    @control("leaderboard")
    async def turn_page(self, ask: Ask, by: str, period: str, page: str, owner: str) -> None:
        """Only its caller turns a message's pages. Anyone else gets a copy with their own place."""
        listing = Listing(ask.guild_id, Ranking(by), period)
        if page == _OWN_PAGE:
            number = await leaderboards.page_of(self.services.db, listing, ask.user_id)
        else:
            number = int(page)
        message = ask.interaction.message
        if message and int(owner) == ask.user_id:
            public = not message.flags.ephemeral
            await ask.update(await self._post(ask, listing, number, public=public))
        else:
            await ask.tell(await self._post(ask, listing, number, public=False))

    async def _post(self, ask: Ask, listing: Listing, number: int, *, public: bool) -> Post:
        db = self.services.db
        words = (await self.services.manners.of(ask.guild_id)).words if public else ask.words
        page = await leaderboards.page(db, listing, number, ask.user_id)
        controls = list(_page_buttons(words, page, ask.user_id))
        champions = []
        if listing.period.isdigit():
            season, latest = int(listing.period), await seasons.current(db, ask.guild_id)
            champions = await seasons.champions(db, ask.guild_id, season)
            for other in (season - 1, season + 1):
                if 1 <= other <= latest:
                    label = words("leaderboard.season", season=other)
                    controls.append(
                        page_button(label, listing._replace(period=str(other)), 1, ask.user_id)
                    )
        return Post(leaderboard_text(words, page, champions), controls)


def _page_buttons(words: Words, page: Page, owner: int) -> Iterator[Control]:
    if page.pages > 1:
        for label, number in (("previous", page.number - 1), ("next", page.number + 1)):
            beyond = not 1 <= number <= page.pages
            text = words(f"leaderboard.button.{label}")
            yield page_button(text, page.listing, number, owner, disabled=beyond)
        yield page_button(words("leaderboard.button.own"), page.listing, _OWN_PAGE, owner)
