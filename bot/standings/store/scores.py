"""Adds up the scores of daily deals and tournaments, for all time, each month and each season."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.standings.store import totals
from bot.standings.store.rankings import Competition
from bot.store.database import Database, Transaction


class Sum(NamedTuple):
    score: int  # in the units of `Competition.parts`
    results: int  # how many were added up


async def add(
    tx: Transaction, guild_id: int, competition: Competition, earned: Mapping[int, int], now: float
) -> totals.OpenPeriods:
    """Adds one result for each user id in `earned`, and returns the periods in which they count.

    Call it in the transaction that saves the results.
    """
    periods = await totals.open_periods(tx, guild_id, now)
    await tx.executemany(
        "INSERT INTO scores VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE"
        " SET score = score + excluded.score, results = results + 1",
        [
            (guild_id, user_id, competition, period, score)
            for user_id, score in earned.items()
            for period in periods
        ],
    )
    return periods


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
