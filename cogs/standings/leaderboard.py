"""`/pelman leaderboard` and its page buttons."""

from collections.abc import Iterator
from typing import Literal

import discord
from discord import app_commands

from bot.discord_ui.cog import PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Control, Post
from bot.discord_ui.page_button import page_button
from bot.game.totals import Period, Ranking
from bot.store import leaderboards, seasons
from bot.store.leaderboards import Listing, Page
from bot.store.totals import period_key
from bot.text.catalogue import Words
from bot.text.standings.leaderboard import leaderboard_text

_OWN_PAGE = "own"


class Leaderboard(PelmanCog):
    @app_commands.command()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Literal["points", "wins", "rating", "recall", "solo"] = "points",
        period: Literal["all", "month", "season"] = "all",
    ) -> None:
        async with responding(interaction) as context:
            season = await seasons.current(self.services.db, context.guild_id)
            key = period_key(Period(period), season, discord.utils.utcnow().timestamp())
            listing = Listing(context.guild_id, Ranking(by), key)
            await context.reply(await self._post(context, listing, 1, public=True), public=True)

    @control("leaderboard")
    async def turn_page(
        self, context: Context, by: str, period: str, page: str, owner: str
    ) -> None:
        """Only its caller turns a message's pages. Anyone else gets a copy with their own place."""
        listing = Listing(context.guild_id, Ranking(by), period)
        if page == _OWN_PAGE:
            number = await leaderboards.page_of(self.services.db, listing, context.user_id)
        else:
            number = int(page)
        message = context.interaction.message
        if message and int(owner) == context.user_id:
            public = not message.flags.ephemeral
            await context.update(await self._post(context, listing, number, public=public))
        else:
            await context.reply(await self._post(context, listing, number, public=False))

    async def _post(self, context: Context, listing: Listing, number: int, *, public: bool) -> Post:
        db = self.services.db
        words = (await self.services.styles.of(context.guild_id)).words if public else context.words
        page = await leaderboards.page(db, listing, number, context.user_id)
        controls = list(_page_buttons(words, page, context.user_id))
        champions = []
        if listing.period.isdigit():
            season, latest = int(listing.period), await seasons.current(db, context.guild_id)
            champions = await seasons.champions(db, context.guild_id, season)
            for other in (season - 1, season + 1):
                if 1 <= other <= latest:
                    label = words("leaderboard.season", season=other)
                    controls.append(
                        page_button(label, listing._replace(period=str(other)), 1, context.user_id)
                    )
        return Post(leaderboard_text(words, page, champions), controls)


def _page_buttons(words: Words, page: Page, owner: int) -> Iterator[Control]:
    if page.pages > 1:
        for label, number in (("previous", page.number - 1), ("next", page.number + 1)):
            beyond = not 1 <= number <= page.pages
            text = words(f"leaderboard.button.{label}")
            yield page_button(text, page.listing, number, owner, disabled=beyond)
        yield page_button(words("leaderboard.button.own"), page.listing, _OWN_PAGE, owner)
