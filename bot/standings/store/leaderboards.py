"""Pages of a server's leaderboards. Places are counted in an index, never by sorting players."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from bot.game.seats import Person
from bot.standings.rules.totals import Totals
from bot.standings.store import totals
from bot.standings.store.rankings import AnyRanking, source_of
from bot.standings.store.seasons import Season
from bot.standings.store.totals import OpenPeriods
from bot.store.database import Database
from bot.store.paging import Paging, page_with

_MOST_EARLIER = 11  # months, and as many seasons: with the current three, a menu's 25


class Listing(NamedTuple):
    """Which leaderboard. `period` is a key, as in `OpenPeriods`."""

    guild_id: int
    ranking: AnyRanking
    period: str


class Entry(NamedTuple):
    """One player's line. `place` and `score` are None if they are not on the leaderboard."""

    place: int | None
    user_id: int
    name: str
    totals: Totals  # from ordinary games in the period
    score: int | None = None
    username: str = ""
    streak: int = 0  # only on the leaderboard of the daily deal

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.name, self.username)


@dataclass(frozen=True, slots=True)
class Page:
    listing: Listing
    paging: Paging
    entries: list[Entry]
    own: Entry | None  # the caller, if they have played in the period


async def page(db: Database, listing: Listing, number: int, user_id: int) -> Page:
    """Page `number`, or the nearest page that exists. `user_id` is the caller."""
    own = await entry_of(db, listing, user_id)
    if own and own.place:  # the players above the caller have just been counted
        size = own.place - 1 + await _count(db, listing, "<= ?", own.score)
    else:
        size = await _count(db, listing, "NOT NULL")
    paging = Paging.nearest(number, size)
    skipped, score = paging.skipped, source_of(listing.ranking).score
    order = f"ORDER BY {score} DESC, user_id LIMIT {paging.size} OFFSET ?"
    found = await _without_places(db, listing, f"{score} NOT NULL {order}", skipped)
    places = {}
    for first in found[:1]:  # its tie may have begun on an earlier page
        places[first.score] = skipped + 1 - await _tied_and_listed_before(db, listing, first)
    entries = [
        entry._replace(place=places.setdefault(entry.score, nth))
        for nth, entry in enumerate(found, skipped + 1)
    ]
    return Page(listing, paging, entries, own)


async def entry_of(db: Database, listing: Listing, user_id: int) -> Entry | None:
    """A player's line, or None if they have not played in the period."""
    found = await _without_places(db, listing, "user_id = ?", user_id)
    if found and found[0].score is not None:
        return found[0]._replace(place=1 + await _count(db, listing, "> ?", found[0].score))
    return found[0] if found else None


async def page_of(db: Database, listing: Listing, user_id: int) -> int:
    """The number of the page that a player is on, or 1."""
    entry = await entry_of(db, listing, user_id)
    if entry is None or entry.place is None:
        return 1
    return page_with(entry.place - 1 + await _tied_and_listed_before(db, listing, entry))


async def ties(db: Database, listing: Listing) -> AsyncIterator[list[Entry]]:
    """Yields all who share the best score, then all who share the next, and so on."""
    table, score, condition = source_of(listing.ranking)
    place, below = 1, inf
    while found := await db.report(
        f"SELECT {score} FROM {table} WHERE {condition} AND {score} < ?"
        f" ORDER BY {score} DESC LIMIT 1",
        (listing.guild_id, listing.period, below),
    ):
        [(below,)] = found
        if entries := await _without_places(db, listing, f"{score} = ?", below):
            yield [entry._replace(place=place) for entry in entries]
            place += len(entries)


async def has_players(db: Database, listing: Listing) -> bool:
    table, score, condition = source_of(listing.ranking)
    query = f"SELECT 1 FROM {table} WHERE {condition} AND {score} NOT NULL LIMIT 1"
    return bool(await db.report(query, (listing.guild_id, listing.period)))


async def with_final_places(db: Database, page: Page, season: Season) -> Page:
    """For the leaderboard that decided a closed season.

    Whoever was passed over for the title has no place. The places of forgotten champions stay
    empty, so that nobody moves up into them.
    """
    champion = await entry_of(db, page.listing, next(iter(season.champions), 0))
    best = champion.score if champion and champion.score else inf
    passed_over = max(0, await _count(db, page.listing, ">= ?", best) - len(season.champions))

    def final(entry: Entry) -> Entry:
        if entry.user_id in season.champions:
            return entry._replace(place=1)
        if entry.place is None or entry.score is None or entry.score >= best:
            return entry._replace(place=None)
        return entry._replace(place=entry.place + season.forgotten - passed_over)

    return replace(page, entries=[*map(final, page.entries)], own=page.own and final(page.own))


async def periods_to_offer(db: Database, listing: Listing, current: OpenPeriods) -> list[str]:
    """The current periods, and as many earlier ones near the listing's own as fit in a menu."""
    first = min(await _first_month(db, listing) or current.month, current.month)
    first = min(first, listing.period) if totals.is_month(listing.period) else first
    years = range(int(current.month[:4]), int(first[:4]) - 1, -1)
    months = [f"{year}-{month:02}" for year in years for month in range(12, 0, -1)]
    offered = list(current)
    for earlier in (
        [str(number) for number in range(int(current.season) - 1, 0, -1)],
        [month for month in months if first <= month < current.month],
    ):
        middle = earlier.index(listing.period) if listing.period in earlier else 0
        start = max(0, min(middle - _MOST_EARLIER // 2, len(earlier) - _MOST_EARLIER))
        offered += earlier[start : start + _MOST_EARLIER]
    # A message from before a restored backup can name a season that has not begun.
    return offered if listing.period in offered else [*current, listing.period]


async def _first_month(db: Database, listing: Listing) -> str | None:
    """The key of the earliest month in which anyone is on this leaderboard."""
    # The comparison skips the rows of the first seasons, whose keys come before any month's.
    table, score, condition = source_of(listing.ranking, period="> '2000' AND period GLOB ?")
    [(month,)] = await db.report(
        f"SELECT min(period) FROM {table} WHERE {condition} AND {score} NOT NULL",
        (listing.guild_id, "????-??"),
    )
    return str(month) if month else None


async def _without_places(db: Database, listing: Listing, choice: str, value: float) -> list[Entry]:
    """The entries that the SQL in `choice` selects, best first and without their places."""
    table, score, condition = source_of(listing.ranking)
    rows = await db.report(
        f"SELECT score, user_id, coalesce(name, ''), coalesce(username, ''), {totals.COLUMNS}"
        " FROM ("
        f" SELECT guild_id, user_id, period, {score} AS score FROM {table}"
        f" WHERE {condition} AND {choice}"
        ") LEFT JOIN totals USING (guild_id, user_id, period)"
        " LEFT JOIN members USING (guild_id, user_id) ORDER BY score DESC, user_id",
        (listing.guild_id, listing.period, value),
    )
    return [
        Entry(None, user_id, name, _totals_or_empty(row), points, username)
        for points, user_id, name, username, *row in rows
    ]


def _totals_or_empty(row: list[object]) -> Totals:
    return Totals() if row[0] is None else totals.from_row(row)


async def _tied_and_listed_before(db: Database, listing: Listing, entry: Entry) -> int:
    return await _count(db, listing, "= ? AND user_id < ?", entry.score, entry.user_id)


async def _count(db: Database, listing: Listing, test: str, *values: object) -> int:
    table, score, condition = source_of(listing.ranking)
    [(count,)] = await db.report(
        f"SELECT count(*) FROM {table} WHERE {condition} AND {score} {test}",
        (listing.guild_id, listing.period, *values),
    )
    return int(count)
