"""Each player's record in the daily deal. A finished attempt holds the streak that it made."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from bot.races.rules.racing import Streak
from bot.standings.store.leaderboards import Page
from bot.store.database import Database, Transaction

# For each user id in a JSON list, the streak that their latest finished daily deal made.
_LATEST = (
    "SELECT value, streak, day, next_day_ends_at FROM json_each(?2)"
    " CROSS JOIN attempts ON attempts.id = (SELECT id FROM attempts WHERE guild_id = ?1"
    " AND user_id = value AND streak NOT NULL ORDER BY race_id DESC LIMIT 1)"
    " CROSS JOIN races ON races.id = race_id"
)


class DailyRecord(NamedTuple):
    at_par: int
    longest_streak: int


async def current(db: Database, guild_id: int, user_id: int, today: date, now: float) -> int:
    """The days in a player's streak, or 0 if they have missed a day."""
    rows = await db.report(_LATEST, (guild_id, json.dumps([user_id])))
    return _lengths(rows, today, now)[user_id]


async def added_to(db: Database, page: Page, today: date, now: float) -> Page:
    """A page of a leaderboard, with each player's streak."""
    user_ids = [entry.user_id for entry in [*page.entries, page.own] if entry]
    rows = await db.report(_LATEST, (page.listing.guild_id, json.dumps(user_ids)))
    days = _lengths(rows, today, now)
    entries = [entry._replace(streak=days[entry.user_id]) for entry in page.entries]
    own = page.own and page.own._replace(streak=days[page.own.user_id])
    return replace(page, entries=entries, own=own)


async def after_finishing(
    tx: Transaction, guild_id: int, user_id: int, day: date, started_at: float
) -> int:
    """The length of a player's streak once they have finished the board for `day`."""
    rows = await tx.execute_fetchall(_LATEST, (guild_id, json.dumps([user_id])))
    return _lengths(rows, day, started_at)[user_id] + 1


async def record(db: Database, guild_id: int, user_id: int) -> DailyRecord | None:
    [(at_par, longest)] = await db.report(
        "SELECT sum(turns = par), max(streak) FROM attempts CROSS JOIN races ON races.id = race_id"
        " WHERE attempts.guild_id = ? AND user_id = ? AND streak NOT NULL",
        (guild_id, user_id),
    )
    return DailyRecord(at_par, longest) if longest else None


def _lengths(rows: Iterable[Sequence[Any]], today: date, now: float) -> Counter[int]:
    """By user id. `rows` are those of `_LATEST`."""
    lengths: Counter[int] = Counter()
    for user_id, days, last_day, next_day_ends_at in rows:
        streak = Streak(days, date.fromisoformat(last_day).toordinal(), next_day_ends_at)
        lengths[user_id] = streak.length(today.toordinal(), now)
    return lengths
