"""One member's record in races, duels, the daily deal and practice, for `/pelman stats`."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import mean
from typing import NamedTuple

from bot.races.rules.racing import RaceKind
from bot.races.store import streaks
from bot.races.store.standings import AHEAD, HAS_RIVALS, MAY_WIN
from bot.store.database import Database
from bot.store.servers import ServerSettings

WEEKS_CHARTED = 12

_THEIRS = (
    "FROM attempts CROSS JOIN races ON races.id = race_id"
    " WHERE attempts.guild_id = ?1 AND user_id = ?2"
)


class Wins(NamedTuple):
    played: int
    won: int


class Week(NamedTuple):
    monday: date
    over_par: float | None  # the mean of its finished boards, if it has any


@dataclass(frozen=True, slots=True)
class RacingCareer:
    wins: dict[RaceKind, Wins]
    streak: int
    longest_streak: int
    dailies_at_par: int
    practices: int
    races_alone: int  # finished with no rival, so they are not among `wins`
    weeks: list[Week]  # from the first of the latest weeks that has a board, up to this one


async def career(
    db: Database, guild_id: int, user_id: int, settings: ServerSettings, now: float
) -> RacingCareer:
    who, today = (guild_id, user_id), settings.today(now)
    wins = await db.report(
        f"SELECT kind, count(*), sum(iif({MAY_WIN}, {AHEAD} = 0, 0)"
        " AND NOT (duel AND days NOT NULL AND EXISTS ("  # a draw
        " SELECT 1 FROM attempts AS other WHERE other.race_id = races.id AND other.status = 1"
        " AND other.score = attempts.score AND other.id != attempts.id)))"
        f" {_THEIRS} AND kind IN ('race', 'duel') AND ended AND (pairs OR duel)"
        f" AND status AND NOT cut_short AND {HAS_RIVALS}"
        " GROUP BY kind ORDER BY kind DESC",
        who,
    )
    [(longest, at_par, practices, alone)] = await db.report(
        "SELECT max(streak), sum(turns = par AND kind = 'daily'), sum(kind = 'practice'),"
        f" sum(kind = 'race' AND ended AND NOT {HAS_RIVALS})"
        f" {_THEIRS} AND turns NOT NULL",
        who,
    )
    return RacingCareer(
        {RaceKind(kind): Wins(played, won) for kind, played, won in wins},
        await streaks.current(db, guild_id, user_id, today, now),
        longest or 0,
        at_par or 0,
        practices or 0,
        alone or 0,
        await _weeks(db, who, settings, _monday(today)),
    )


async def _weeks(
    db: Database, who: tuple[int, int], settings: ServerSettings, last: date
) -> list[Week]:
    mondays = [last - timedelta(weeks=back) for back in reversed(range(WEEKS_CHARTED))]
    starts = [(settings.end_of(monday - timedelta(days=1)), monday) for monday in mondays]
    boards = defaultdict(list)
    for started_at, over in await db.report(
        f"SELECT attempts.started_at, turns - par {_THEIRS} AND kind IN ('daily', 'practice')"
        " AND turns NOT NULL AND attempts.started_at >= ?3",
        (*who, starts[0][0]),
    ):
        boards[max(each for each in starts if each[0] <= started_at)[1]].append(over)
    first = min(boards, default=date.max)
    return [
        Week(day, mean(boards[day]) if day in boards else None) for day in mondays if day >= first
    ]


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
