"""Streaks in the daily deal. A finished attempt holds the streak that it made."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from bot.races.rules.racing import DAY_SECONDS
from bot.races.rules.streak import Streak, is_excused
from bot.races.store import outages
from bot.standings.store.leaderboards import Page
from bot.store.database import Database, Transaction
from bot.store.servers import Servers, ServerSettings, settings_of

# For each user id in a JSON list, the streak that their latest finished daily deal made.
_LATEST = (
    "SELECT value, streak, day, next_day_ends_at FROM json_each(?2)"
    " CROSS JOIN attempts ON attempts.id = (SELECT id FROM attempts WHERE guild_id = ?1"
    " AND user_id = value AND streak NOT NULL ORDER BY race_id DESC LIMIT 1)"
    " CROSS JOIN races ON races.id = race_id"
)

Excused = Callable[[int], bool]  # by the day's number


async def current(db: Database, guild_id: int, user_id: int, today: date, now: float) -> int:
    """The days in a player's streak, or 0 if they have missed a day."""
    return (await _current(db, guild_id, [user_id], today, now))[user_id]


async def added_to(db: Database, page: Page, today: date, now: float) -> Page:
    """A page of a leaderboard, with each player's streak."""
    user_ids = [entry.user_id for entry in [*page.entries, page.own] if entry]
    days = await _current(db, page.listing.guild_id, user_ids, today, now)
    entries = [entry._replace(streak=days[entry.user_id]) for entry in page.entries]
    own = page.own and page.own._replace(streak=days[page.own.user_id])
    return replace(page, entries=entries, own=own)


async def after_finishing(
    tx: Transaction, guild_id: int, user_id: int, day: date, started_at: float
) -> int:
    """The length of a player's streak once they have finished the board for `day`."""
    rows = list(await tx.execute_fetchall(_LATEST, (guild_id, json.dumps([user_id]))))
    if not rows:
        return 1
    offline = await tx.execute_fetchall(outages.OF_A_SERVER, (guild_id, _earliest(rows)))
    excused = _excused(await settings_of(tx, guild_id), offline)
    return _lengths(rows, day, started_at, excused)[user_id] + 1


async def of_server(db: Database, guild_id: int, day: date) -> int:
    """The days in a row, up to `day`, on which someone began the daily deal."""
    rows = await db.report(
        "SELECT day, started_at, next_day_ends_at FROM races WHERE guild_id = ? AND day <= ?"
        " AND EXISTS (SELECT 1 FROM attempts WHERE race_id = races.id) ORDER BY day",
        (guild_id, day.isoformat()),
    )
    excused, streak = await _excused_since(db, guild_id, 0), None
    for played, started_at, next_day_ends_at in rows:
        number = date.fromisoformat(played).toordinal()
        before = streak.length(number, started_at, excused) if streak else 0
        streak = Streak(before + 1, number, next_day_ends_at)
    return streak.days if streak else 0


async def _current(
    db: Database, guild_id: int, user_ids: Sequence[int], today: date, now: float
) -> Counter[int]:
    rows = await db.report(_LATEST, (guild_id, json.dumps(user_ids)))
    if not rows:
        return Counter()
    return _lengths(rows, today, now, await _excused_since(db, guild_id, _earliest(rows)))


async def _excused_since(db: Database, guild_id: int, moment: float) -> Excused:
    return _excused(await Servers(db).get(guild_id), await outages.since(db, guild_id, moment))


def _excused(settings: ServerSettings, outage_rows: Iterable[Any]) -> Excused:
    offline = outages.as_outages(outage_rows)

    def excused(day: int) -> bool:
        start, end = (settings.end_of(date.fromordinal(each)) for each in (day - 1, day))
        return is_excused(offline, start, end)

    return excused


def _earliest(rows: Iterable[Sequence[Any]]) -> float:
    """A time before any day that these streaks may have missed, in any time zone."""
    return float(min(row[3] for row in rows)) - 3 * DAY_SECONDS


def _lengths(
    rows: Iterable[Sequence[Any]], today: date, now: float, excused: Excused
) -> Counter[int]:
    """By user id. `rows` are those of `_LATEST`."""
    lengths: Counter[int] = Counter()
    for user_id, days, last_day, next_day_ends_at in rows:
        streak = Streak(days, date.fromisoformat(last_day).toordinal(), next_day_ends_at)
        lengths[user_id] = streak.length(today.toordinal(), now, excused)
    return lengths
