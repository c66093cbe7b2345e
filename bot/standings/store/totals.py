"""Reads and updates the running totals."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Self

from bot.standings.rules.counting import Solo
from bot.standings.rules.totals import Ranking, Skill, Totals
from bot.standings.store.seasons import CURRENT_SEASON, close_if_due
from bot.store.database import Transaction
from bot.store.servers import ServerSettings

ALL_TIME = "all"

COLUMNS = (
    "rounds, points, chances, recalled, games, wins, shared,"
    " rating, doubt, rated_games, solo_turns, solo_millis"
)

Change = Callable[[Totals], Totals]


class OpenPeriods(NamedTuple):
    """How the current periods are stored: `all`, a month such as `2031-04`, a season's number."""

    all: str
    month: str
    season: str

    @classmethod
    def at(cls, now: float, season: int, settings: ServerSettings) -> Self:
        return cls(ALL_TIME, f"{settings.today(now):%Y-%m}", str(season))


def is_month(period: str) -> bool:
    return "-" in period


async def open_periods(tx: Transaction, guild_id: int, now: float) -> OpenPeriods:
    """The periods in which a result counts now. It closes a season that is due."""
    settings = await close_if_due(tx, guild_id, now)
    [(season,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
    return OpenPeriods.at(now, season, settings)


def from_row(row: Sequence[Any]) -> Totals:
    """Builds totals from the values of `COLUMNS`."""
    rounds, points, chances, recalled, games, wins, shared, *skill, turns, millis = row
    solo = Solo(turns, millis) if turns else None
    return Totals(rounds, points, chances, recalled, games, wins, shared, Skill(*skill), solo)


def to_row(guild_id: int, user_id: int, period: str, totals: Totals) -> tuple[object, ...]:
    """The values of every column of the `totals` table."""
    return (
        *(guild_id, user_id, period),
        *(totals.rounds, totals.points, totals.chances, totals.recalled),
        *(totals.games, totals.wins, totals.shared),
        *totals.skill,
        *(totals.solo or (0, 0)),
        *map(totals.score, Ranking),
    )


def marks(values: Collection[object]) -> str:
    """One SQL placeholder for each of `values`."""
    return ", ".join("?" * len(values))


async def load(
    tx: Transaction, guild_id: int, user_ids: Collection[int], periods: Collection[str]
) -> dict[tuple[int, str], Totals]:
    """Totals by user id and period. A player with nothing stored gets empty totals."""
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
    periods = await open_periods(tx, guild_id, now)
    rows = [
        to_row(guild_id, user_id, period, changes[user_id](totals))
        for (user_id, period), totals in (await load(tx, guild_id, changes, periods)).items()
    ]
    await tx.executemany(f"INSERT OR REPLACE INTO totals VALUES ({marks(rows[0])})", rows)
