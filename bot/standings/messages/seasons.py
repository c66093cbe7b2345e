"""Names a season's champions from among the server's members, and announces them."""

from collections.abc import Iterator

import discord

from bot.discord_ui.connection.errors import Code
from bot.discord_ui.message import Post, Upload
from bot.game.powers import Act
from bot.standings.messages.leaderboard import NOBODY, page_button
from bot.standings.messages.podium import PODIUM_PLACES, Placed, podium
from bot.standings.rules.totals import Ranking
from bot.standings.store import leaderboards, seasons
from bot.standings.store.leaderboards import Entry, Listing
from bot.standings.store.seasons import Season
from bot.standings.text.leaderboard import entry_figure, period_name
from bot.standings.text.season import MOST_IN_HEADLINE
from bot.store.database import Database
from bot.text.catalogue import Words

# This many mentions fit in one message beside the longest text.
_MENTIONS_PER_MESSAGE = 50


async def leaders(
    db: Database, guild: discord.Guild, listing: Listing, *planned: Act
) -> list[Entry]:
    """The best of those who can win and are still in the server. A ban also removes a member."""
    acts = await seasons.acts_of(db.report, guild.id, int(listing.period)) + planned
    async for tie in leaderboards.ties(db, listing):
        if not _can_win(listing, tie[0]):
            break
        others = (
            each for each in tie if not seasons.is_barred(acts, listing.ranking, each.user_id)
        )
        if present := [entry for entry in others if await _is_member(guild, entry.user_id)]:
            return present
    return []


async def crowned(db: Database, guild: discord.Guild, number: int) -> Season:
    """A closed season, after naming its champions if it has none. It is safe to repeat."""
    season = await seasons.closed(db, guild.id, number)
    assert season
    if season.champions or season.forgotten:
        return season
    if found := await leaders(db, guild, listing_of(guild.id, season)):
        await seasons.crown(db, guild.id, season, [entry.user_id for entry in found])
    return await seasons.closed(db, guild.id, number) or season


def listing_of(guild_id: int, season: Season) -> Listing:
    """The leaderboard that decided a season."""
    return Listing(guild_id, season.ranking, str(season.number))


async def announcement(
    db: Database, words: Words, guild_id: int, season: Season, text: str, *, picture: bool
) -> list[Post]:
    """`text` and the podium, with as many more messages as it takes to mention every champion."""
    listing, champions = listing_of(guild_id, season), list(season.champions)
    upload = await _podium(db, words, listing, season) if picture and champions else None
    controls = [page_button(words("season.button.standings"), listing, 1, NOBODY)]
    if len(champions) <= MOST_IN_HEADLINE:
        return [Post(text, controls, upload, champions)]
    first, *others = _mentions(champions)
    return [Post(f"{text}\n{first.text}", controls, upload, first.pings), *others]


async def _podium(db: Database, words: Words, listing: Listing, season: Season) -> Upload:
    placed: list[Placed] = []
    async for tie in leaderboards.ties(db, listing):
        place = 1 + len(placed)
        if place > PODIUM_PLACES or not _can_win(listing, tie[0]):
            break
        # Whoever is level with the champions or above them was passed over.
        kept = [entry for entry in tie if placed or entry.user_id in season.champions]
        score = entry_figure(words, season.ranking, tie[0])
        placed += [Placed(place, entry.person, score) for entry in kept]
    return await podium(
        listing.guild_id, words, placed, period_name(words, listing.period), season.number
    )


def _mentions(user_ids: list[int]) -> Iterator[Post]:
    for start in range(0, len(user_ids), _MENTIONS_PER_MESSAGE):
        group = user_ids[start : start + _MENTIONS_PER_MESSAGE]
        yield Post(" ".join(f"<@{user_id}>" for user_id in group), pings=group)


def _can_win(listing: Listing, entry: Entry) -> bool:
    provisional = listing.ranking is Ranking.RATING and entry.totals.skill.provisional
    return bool(entry.score) and not provisional


async def _is_member(guild: discord.Guild, user_id: int) -> bool:
    try:
        await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code == Code.UNKNOWN_GUILD:  # it is the bot that has left
            raise
        return False
    return True
