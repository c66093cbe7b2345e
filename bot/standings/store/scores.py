"""Adds up the scores of daily deals and tournaments, for all time, each month and each season."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.standings.store import seasons, totals
from bot.standings.store.rankings import Competition
from bot.store.database import Database, Transaction


class Sum(NamedTuple):
    score: int  # in the units of `Competition.parts`
    results: int  # how many were added up


async def add(
    tx: Transaction, guild_id: int, competition: Competition, earned: Mapping[int, int], at: float
) -> tuple[str, str | None]:
    """Adds one result for each user id in `earned`. Returns its month and its season.

    Call it in the transaction that saves the results. `at` may be in a month that has ended. If its
    season ended with it, the result is too late for that season, and is no part of the next.
    """
    _, month, open_season = await totals.open_periods(tx, guild_id, at)
    season = None if await seasons.closed_after_month_of(tx, guild_id, at) else open_season
    await tx.executemany(
        "INSERT INTO scores VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE"
        " SET score = score + excluded.score, results = results + 1",
        [
            (guild_id, user_id, competition, period, score)
            for user_id, score in earned.items()
            for period in filter(None, (totals.ALL_TIME, month, season))
        ],
    )
    return month, season


async def take_back(
    tx: Transaction,
    guild_id: int,
    competition: Competition,
    user_id: int,
    score: int,
    periods: Iterable[str],
) -> None:
    """Undoes one result that `add` counted in `periods`."""
    keys = [(guild_id, user_id, competition, period) for period in periods]
    row = "guild_id = ? AND user_id = ? AND competition = ? AND period = ?"
    await tx.executemany(
        f"UPDATE scores SET score = score - ?, results = results - 1 WHERE {row}",
        [(score, *key) for key in keys],
    )
    await tx.executemany(f"DELETE FROM scores WHERE {row} AND results <= 0", keys)


async def all_time(db: Database, guild_id: int, user_id: int) -> dict[Competition, Sum]:
    """One player's sums, for the competitions in which they have a result."""
    rows = await db.read(
        "SELECT competition, score, results FROM scores"
        " WHERE guild_id = ? AND user_id = ? AND period = ?",
        (guild_id, user_id, totals.ALL_TIME),
    )
    return {Competition(name): Sum(score, results) for name, score, results in rows}
