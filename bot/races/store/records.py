"""What is stored about a race, without the order of its cards."""

from dataclasses import dataclass
from datetime import date

from bot.game.options import Options
from bot.game.seats import Person
from bot.races.rules.equal_luck import Mark


@dataclass(frozen=True, slots=True)
class Race:
    """A daily deal is a race that has a `day`. Any other race has `minutes`."""

    id: int
    guild_id: int
    options: Options
    par: int
    started_at: float
    minutes: int | None = None
    day: date | None = None
    ended: bool = False


@dataclass(frozen=True, slots=True)
class Completion:
    at: float
    marks: tuple[Mark, ...]
    streak: int = 0

    @property
    def turns(self) -> int:
        return len(self.marks)


@dataclass(frozen=True, slots=True)
class Attempt:
    """`id` is also that of the player's table."""

    id: int
    person: Person
    pairs: int = 0
    finish: Completion | None = None
    shared: bool = False
