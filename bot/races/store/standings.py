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
ATTEMPT_COLUMNS = (
    "attempts.id, user_id, name, username, pairs, finished_at, turns, marks, streak, shared,"
    " transcript NOT NULL"
)

_AHEAD = "(SELECT count(*) FROM attempts AS other WHERE other.race_id = attempts.race_id AND {})"
_EARLIER = "(other.finished_at, other.id) < (attempts.finished_at, attempts.id)"
# SQL for an attempt's place. Equal scores share one, unless the race lasts for minutes.
PLACE = (
    f"iif(attempts.pairs, 1 + {_AHEAD.format('other.score < attempts.score')}"
    " + iif((SELECT minutes FROM races WHERE id = attempts.race_id),"
    f" {_AHEAD.format(f'other.score = attempts.score AND {_EARLIER}')}, 0), NULL)"
)
HAS_RIVALS = "EXISTS (SELECT 1 FROM attempts WHERE race_id = races.id LIMIT 1 OFFSET 1)"
# SQL for whether a race can be won. Nobody wins a duel that the other did not accept.
_CAN_BE_WON = f"NOT cut_short AND (NOT duel OR {HAS_RIVALS})"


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
    def can_be_played_again(self) -> bool:
        """The rematch of a duel is between the two who played it."""
        return (
            self.race.ended
            and bool(self.race.seconds)
            and (self.players == 2 or not self.race.duel)
        )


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
        f"SELECT {PLACE}, {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE id IN ("
        " SELECT id FROM attempts WHERE race_id = ? ORDER BY score, finished_at, id"
        " LIMIT ? OFFSET ?) ORDER BY score, finished_at, id",
        (race.id, min(size, listed - skipped), skipped),
    )
    own_rows = []
    if own and (own.finish or not race.day):
        own_rows = await db.report(
            f"SELECT {PLACE}, {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE id = ?", (own.id,)
        )
    entries, mine = list(map(_standing, rows)), next(map(_standing, own_rows), None)
    return Standings(race, players, finishers, paging, entries, mine)


async def winners(db: Database, race: Race) -> list[Person]:
    """Those in first place. To win, a player must finish."""
    rows = await db.report(
        f"SELECT {ATTEMPT_COLUMNS} FROM {ATTEMPTS} WHERE race_id = ?1"
        " AND score = (SELECT min(score) FROM attempts WHERE race_id = ?1) AND turns NOT NULL"
        f" AND (SELECT {_CAN_BE_WON} FROM races WHERE id = ?1) ORDER BY finished_at, id LIMIT ?2",
        (race.id, 1 if race.minutes else -1),
    )
    return [attempt_from_row(row).person for row in rows]


def attempt_from_row(row: Sequence[Any]) -> Attempt:
    """`row` holds `ATTEMPT_COLUMNS`."""
    attempt_id, user_id, name, username, pairs, at, turns, marks, streak, shared, over = row
    finish = Completion(at, turns, tuple(map(Mark, marks)), streak or 0) if turns else None
    person = Person(None, "") if name is None else Person(user_id, name, username)
    return Attempt(attempt_id, person, pairs, finish, bool(shared), bool(over or finish))


def _standing(row: Sequence[Any]) -> PlacedAttempt:
    return PlacedAttempt(row[0], attempt_from_row(row[1:]))
