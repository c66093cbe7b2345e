"""The places in one race or daily deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.game.seats import Person
from bot.races.rules.equal_luck import Mark
from bot.races.store.records import Attempt, Completion, Race
from bot.store.database import Database
from bot.store.paging import PAGE_SIZE, Paging

ATTEMPTS = "attempts LEFT JOIN members USING (guild_id, user_id)"
ATTEMPT_COLUMNS = "attempts.id, user_id, name, username, pairs, finished_at, marks, streak, shared"


class PlacedAttempt(NamedTuple):
    place: int
    attempt: Attempt


@dataclass(frozen=True, slots=True)
class Standings:
    """One page. A daily deal lists only those who finished it."""

    race: Race
    players: int
    finishers: int
    paging: Paging
    entries: list[PlacedAttempt]
    own: PlacedAttempt | None


async def page(
    db: Database, race: Race, number: int = 1, own: Attempt | None = None, size: int = PAGE_SIZE
) -> Standings:
    """The nearest page to `number` that there is."""
    [(players, finishers)] = await db.report(
        "SELECT count(*), count(finished_at) FROM attempts WHERE race_id = ?", (race.id,)
    )
    listed = finishers if race.day else players
    paging = Paging.nearest(number, listed, size)
    skipped = paging.skipped
    rows = await db.report(
        f"SELECT {_place(race)}, {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE id IN ("
        " SELECT id FROM attempts WHERE race_id = ? ORDER BY score, finished_at, id"
        " LIMIT ? OFFSET ?) ORDER BY score, finished_at, id",
        (race.id, min(size, listed - skipped), skipped),
    )
    own_rows = []
    if own and (own.finish or not race.day):
        own_rows = await db.report(
            f"SELECT {_place(race)}, {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE id = ?", (own.id,)
        )
    entries, mine = list(map(_standing, rows)), next(map(_standing, own_rows), None)
    return Standings(race, players, finishers, paging, entries, mine)


def attempt_from_row(row: Sequence[Any]) -> Attempt:
    """`row` holds `ATTEMPT_COLUMNS`."""
    attempt_id, user_id, name, username, pairs, finished_at, marks, streak, shared = row
    finish = Completion(finished_at, tuple(map(Mark, marks)), streak or 0) if marks else None
    person = Person(None, "") if name is None else Person(user_id, name, username)
    return Attempt(attempt_id, person, pairs, finish, bool(shared))


def _standing(row: Sequence[Any]) -> PlacedAttempt:
    return PlacedAttempt(row[0], attempt_from_row(row[1:]))


def _place(race: Race) -> str:
    """SQL for a row's place. Equal scores share one, except for those who finished a race."""
    count = "(SELECT count(*) FROM attempts AS other WHERE other.race_id = attempts.race_id AND {})"
    place = "1 + " + count.format("other.score < attempts.score")
    if race.day:
        return place
    earlier = "(other.finished_at, other.id) < (attempts.finished_at, attempts.id)"
    return f"{place} + " + count.format(f"other.score = attempts.score AND {earlier}")
