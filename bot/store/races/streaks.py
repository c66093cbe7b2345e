"""Each player's record in the daily deal. A finished attempt holds the streak that it made."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from bot.game.racing import Streak
from bot.store.database import Database, Transaction
from bot.store.leaderboards import Entry, Page

_FINISHED_DAILIES = (
    "attempts CROSS JOIN races ON races.id = race_id"
    " WHERE attempts.guild_id = ? AND user_id = ? AND streak NOT NULL"
)
_LATEST = (
    f"SELECT streak, day, next_day_ends_at FROM {_FINISHED_DAILIES} ORDER BY race_id DESC LIMIT 1"
)


class DailyRecord(NamedTuple):
    at_par: int
    longest_streak: int


async def current(db: Database, guild_id: int, user_id: int, today: date, now: float) -> int:
    """The days in a player's streak, or 0 if they have missed a day."""
    streak = _streak(await db.report(_LATEST, (guild_id, user_id)))
    return streak.length(today.toordinal(), now)


async def added_to(db: Database, page: Page, today: date, now: float) -> Page:
    """A page of a leaderboard, with each player's streak."""

    async def with_streak(entry: Entry) -> Entry:
        days = await current(db, page.listing.guild_id, entry.user_id, today, now)
        return entry._replace(streak=days)

    entries = [await with_streak(entry) for entry in page.entries]
    return replace(page, entries=entries, own=page.own and await with_streak(page.own))


async def after_finishing(
    tx: Transaction, guild_id: int, user_id: int, day: date, started_at: float
) -> int:
    """The length of a player's streak once they have finished the board for `day`."""
    before = _streak(await tx.execute_fetchall(_LATEST, (guild_id, user_id)))
    return before.length(day.toordinal(), started_at) + 1


async def record(db: Database, guild_id: int, user_id: int) -> DailyRecord | None:
    [row] = await db.report(
        f"SELECT sum(turns = par), max(streak) FROM {_FINISHED_DAILIES}",
        (guild_id, user_id),
    )
    return DailyRecord(*row) if row[1] else None


def _streak(rows: Iterable[Sequence[Any]]) -> Streak:
    for days, day, next_day_ends_at in rows:
        return Streak(days, date.fromisoformat(day).toordinal(), next_day_ends_at)
    return Streak()
