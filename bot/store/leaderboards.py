"""Pages of a server's leaderboards. Places are counted in an index, never by sorting players."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.game.totals import Ranking, Totals
from bot.store import totals
from bot.store.database import Database

PAGE_SIZE = 10


class Listing(NamedTuple):
    """Which leaderboard. `period` is a key from `totals.period_key`."""

    guild_id: int
    ranking: Ranking
    period: str


class Entry(NamedTuple):
    """`place` is None for a player who has not yet earned one."""

    place: int | None
    user_id: int
    name: str
    totals: Totals


@dataclass(frozen=True, slots=True)
class Page:
    listing: Listing
    number: int  # from 1
    pages: int
    entries: list[Entry]
    own: Entry | None  # the caller, if they have played in the period


async def page(db: Database, listing: Listing, number: int, user_id: int) -> Page:
    """The nearest page to `number` that there is."""
    own = await entry_of(db, listing, user_id)
    if own and own.place:  # those above them have just been counted
        size = own.place - 1 + await _count(db, listing, "<= ?", own.totals.score(listing.ranking))
    else:
        size = await _count(db, listing, "NOT NULL")
    pages = max(1, ceil(size / PAGE_SIZE))
    number = min(max(number, 1), pages)
    skipped, score = (number - 1) * PAGE_SIZE, _score(listing)
    rows = await db.report(
        f"SELECT score, user_id, coalesce(name, ''), {totals.COLUMNS} FROM ("
        f" SELECT guild_id, user_id, period, {score} AS score FROM totals"
        f" WHERE guild_id = ? AND period = ? AND {score} NOT NULL"
        f" ORDER BY {score} DESC, user_id LIMIT {PAGE_SIZE} OFFSET ?"
        ") CROSS JOIN totals USING (guild_id, user_id, period)"
        " LEFT JOIN members USING (guild_id, user_id) ORDER BY score DESC, user_id",
        (listing.guild_id, listing.period, skipped),
    )
    places = {}
    for value, user, *_ in rows[:1]:  # its tie may have begun on an earlier page
        places[value] = skipped + 1 - await _level_and_before(db, listing, value, user)
    entries = [
        Entry(places.setdefault(value, nth), user, name, totals.from_row(row))
        for nth, (value, user, name, *row) in enumerate(rows, skipped + 1)
    ]
    return Page(listing, number, pages, entries, own)


async def entry_of(db: Database, listing: Listing, user_id: int) -> Entry | None:
    rows = await db.report(
        f"SELECT {_score(listing)}, coalesce(name, ''), {totals.COLUMNS} FROM totals"
        " LEFT JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND user_id = ? AND period = ?",
        (listing.guild_id, user_id, listing.period),
    )
    if not rows:
        return None
    score, name, *row = rows[0]
    place = None if score is None else 1 + await _count(db, listing, "> ?", score)
    return Entry(place, user_id, name, totals.from_row(row))


async def page_of(db: Database, listing: Listing, user_id: int) -> int:
    """The number of the page that a player is on, or 1."""
    entry = await entry_of(db, listing, user_id)
    if entry is None or entry.place is None:
        return 1
    score = entry.totals.score(listing.ranking)
    return ceil((entry.place + await _level_and_before(db, listing, score, user_id)) / PAGE_SIZE)


async def _level_and_before(db: Database, listing: Listing, score: int | None, user_id: int) -> int:
    return await _count(db, listing, "= ? AND user_id < ?", score, user_id)


async def _count(db: Database, listing: Listing, test: str, *values: object) -> int:
    [(count,)] = await db.report(
        "SELECT count(*) FROM totals"
        f" WHERE guild_id = ? AND period = ? AND {_score(listing)} {test}",
        (listing.guild_id, listing.period, *values),
    )
    return int(count)


def _score(listing: Listing) -> str:
    return f"by_{listing.ranking}"
