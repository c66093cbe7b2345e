"""Pages of a server's leaderboards. Places are counted in an index, never by sorting players."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.seats import Person
from bot.standings.rules.totals import Totals
from bot.standings.store import totals
from bot.standings.store.rankings import AnyRanking, source_of
from bot.store.database import Database
from bot.store.paging import Paging, page_with


class Listing(NamedTuple):
    """Which leaderboard. `period` is a key from `totals.period_key`."""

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


async def first_month(db: Database, listing: Listing) -> str | None:
    """The key of the earliest month in which anyone is on this leaderboard."""
    table, score, condition = source_of(listing.ranking, period="GLOB ?")
    [(month,)] = await db.report(
        f"SELECT min(period) FROM {table} WHERE {condition} AND {score} NOT NULL",
        (listing.guild_id, "????-??"),
    )
    return str(month) if month else None


async def _without_places(db: Database, listing: Listing, choice: str, value: int) -> list[Entry]:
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
