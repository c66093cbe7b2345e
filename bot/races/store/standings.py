"""The places in one race or daily deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.game.seats import Person
from bot.races.rules.equal_luck import Mark
from bot.races.store.records import Attempt, Completion, Race, Status
from bot.store.database import Database
from bot.store.paging import PAGE_SIZE, Paging

ATTEMPTS = "attempts LEFT JOIN members USING (guild_id, user_id)"
ATTEMPT_COLUMNS = (
    "attempts.id, user_id, name, username, pairs, shared, transcript NOT NULL, status,"
    " finished_at, turns, marks, streak, seconds"
)

# The numbers that `status` is compared with are those of `Status`.
_COUNT = "(SELECT count(*) FROM attempts AS other WHERE other.race_id = attempts.race_id AND {})"
_BETTER = "other.status = 1 AND other.score < attempts.score"
_QUICKER = (
    "other.status = 1 AND other.score = attempts.score AND (other.seconds, other.finished_at,"
    " other.id) < (attempts.seconds, attempts.finished_at, attempts.id)"
)
# SQL for how many are ahead of an attempt. Only a race of minutes has `seconds` to break a tie.
AHEAD = f"{_COUNT.format(_BETTER)} + iif(attempts.seconds NOT NULL, {_COUNT.format(_QUICKER)}, 0)"
_PLACE = f"iif(attempts.pairs AND attempts.status = 1, 1 + {AHEAD}, NULL)"
_ORDER = "ORDER BY status, score, seconds, finished_at, id"

# SQL for whether a race has two players. For a duel, that means that it was accepted.
HAS_RIVALS = (
    "EXISTS (SELECT 1 FROM attempts WHERE race_id = races.id AND status > 0 LIMIT 1 OFFSET 1)"
)
# SQL for whether an attempt wins if none is ahead. It must be finished, unless the other gave up.
MAY_WIN = (
    f"attempts.status = 1 AND NOT cut_short AND (NOT duel OR {HAS_RIVALS})"
    f" AND (attempts.turns NOT NULL OR (duel AND {_COUNT.format('other.status = 2')}))"
)


class PlacedAttempt(NamedTuple):
    place: int | None  # someone with no pairs has none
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

    @property
    def unanswered(self) -> bool:
        """Whether it is a duel in which the opponent has turned no card."""
        return self.race.duel and self.players < 2

    @property
    def can_be_played_again(self) -> bool:
        return self.race.ended and bool(self.race.seconds) and not self.unanswered


async def page(
    db: Database, race: Race, number: int = 1, own: Attempt | None = None, size: int = PAGE_SIZE
) -> Standings:
    """The nearest page to `number` that there is."""
    [(players, finishers)] = await db.report(
        "SELECT count(*), count(finished_at) FROM attempts WHERE race_id = ? AND status > 0",
        (race.id,),
    )
    listed = finishers if race.day else players
    paging = Paging.nearest(number, listed, size)
    skipped = paging.skipped
    rows = await db.report(
        f"SELECT {_PLACE}, {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE id IN (SELECT id FROM attempts"
        f" WHERE race_id = ? AND status > 0 {_ORDER} LIMIT ? OFFSET ?) {_ORDER}",
        (race.id, min(size, listed - skipped), skipped),
    )
    own_rows = []
    if own and own.status and (own.finish or not race.day):
        own_rows = await db.report(
            f"SELECT {_PLACE}, {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE id = ?", (own.id,)
        )
    entries, mine = list(map(_standing, rows)), next(map(_standing, own_rows), None)
    return Standings(race, players, finishers, paging, entries, mine)


async def everyone(db: Database, race: Race) -> Iterator[PlacedAttempt]:
    """The entries of all its pages. A page counts who is ahead of each, which is too slow here."""
    rows = await db.report(
        "SELECT iif(pairs AND status = 1, rank() OVER (ORDER BY status, score, seconds,"
        " iif(seconds IS NULL, 0, finished_at), iif(seconds IS NULL, 0, id)), NULL),"
        f" {ATTEMPT_COLUMNS} FROM {ATTEMPTS}"
        f" WHERE race_id = ? AND status > 0 AND (turns OR NOT ?) {_ORDER}",
        (race.id, bool(race.day)),
    )
    return map(_standing, rows)


async def winners(db: Database, race: Race) -> list[Person]:
    rows = await db.report(
        f"SELECT {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE race_id = ?1 AND status = 1"
        " AND score = (SELECT min(score) FROM attempts WHERE race_id = ?1 AND status = 1)"
        f" AND (SELECT {MAY_WIN} FROM races WHERE id = ?1) {_ORDER} LIMIT ?2",
        (race.id, 1 if race.minutes else -1),
    )
    return [attempt_from_row(row).person for row in rows]


def attempt_from_row(row: Sequence[Any]) -> Attempt:
    """`row` holds `ATTEMPT_COLUMNS`."""
    attempt_id, user_id, name, username, pairs, shared, over, status = row[:8]
    at, turns, marks, streak, seconds = row[8:]
    finish = turns and Completion(at, turns, tuple(map(Mark, marks)), streak or 0, seconds or 0)
    person = Person(None, "") if name is None else Person(user_id, name, username)
    is_over = bool(over or finish)
    return Attempt(attempt_id, person, pairs, finish or None, bool(shared), is_over, Status(status))


def _standing(row: Sequence[Any]) -> PlacedAttempt:
    return PlacedAttempt(row[0], attempt_from_row(row[1:]))
