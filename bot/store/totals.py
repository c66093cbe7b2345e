"""Reads and updates the running totals."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from bot.game.counting import Solo
from bot.game.totals import Period, Ranking, Skill, Totals
from bot.store.database import Transaction

ALL_TIME = "all"

COLUMNS = (
    "rounds, points, chances, recalled, games, wins, shared,"
    " rating, doubt, rated_games, solo_turns, solo_millis"
)
CURRENT_SEASON = "SELECT coalesce(max(number), 0) + 1 FROM seasons WHERE guild_id = ?"

Change = Callable[[Totals], Totals]


def period_key(period: Period, season: int, now: float) -> str:
    month = f"{datetime.fromtimestamp(now, UTC):%Y-%m}"
    return {Period.ALL: ALL_TIME, Period.MONTH: month, Period.SEASON: str(season)}[period]


def from_row(row: Sequence[Any]) -> Totals:
    """`row` holds `COLUMNS`."""
    rounds, points, chances, recalled, games, wins, shared, *skill, turns, millis = row
    solo = Solo(turns, millis) if turns else None
    return Totals(rounds, points, chances, recalled, games, wins, shared, Skill(*skill), solo)


def to_row(guild_id: int, user_id: int, period: str, totals: Totals) -> tuple[object, ...]:
    """A whole row of the table."""
    return (
        *(guild_id, user_id, period),
        *(totals.rounds, totals.points, totals.chances, totals.recalled),
        *(totals.games, totals.wins, totals.shared),
        *totals.skill,
        *(totals.solo or (0, 0)),
        *map(totals.score, Ranking),
    )


def marks(values: Collection[object]) -> str:
    """A placeholder for each of `values`."""
    return ", ".join("?" * len(values))


async def load(
    tx: Transaction, guild_id: int, user_ids: Collection[int], periods: Collection[str]
) -> dict[tuple[int, str], Totals]:
    """Has an entry for every player in every period."""
    rows = await tx.execute_fetchall(
        f"SELECT user_id, period, {COLUMNS} FROM totals"
        f" WHERE guild_id = ? AND user_id IN ({marks(user_ids)}) AND period IN ({marks(periods)})",
        (guild_id, *user_ids, *periods),
    )
    blank = {(user_id, period): Totals() for user_id in user_ids for period in periods}
    return blank | {(user_id, period): from_row(row) for user_id, period, *row in rows}


async def update(tx: Transaction, guild_id: int, changes: Mapping[int, Change], now: float) -> None:
    """Applies each player's change to all time, this month and this season."""
    if not changes:
        return
    [(season,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
    periods = [period_key(period, season, now) for period in Period]
    rows = [
        to_row(guild_id, user_id, period, changes[user_id](totals))
        for (user_id, period), totals in (await load(tx, guild_id, changes, periods)).items()
    ]
    await tx.executemany(f"INSERT OR REPLACE INTO totals VALUES ({marks(rows[0])})", rows)
