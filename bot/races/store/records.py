"""What is stored about a race, without the order of its cards."""

from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from bot.game.options import Options
from bot.game.seats import Person, alias_of
from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import DAY_SECONDS, RaceKind


@dataclass(frozen=True, slots=True)
class Race:
    """One deal that members each play alone.

    A daily deal has a `day`. A race or a duel lasts for `minutes` or `days`. A practice has none.
    """

    id: int
    guild_id: int
    options: Options
    par: int
    started_at: float
    minutes: int | None = None
    day: date | None = None
    ended: bool = False
    days: int | None = None
    duel: bool = False
    open_until: float = 0  # a daily deal does not close before then, whatever the time zone

    @property
    def kind(self) -> RaceKind:
        if self.day:
            return RaceKind.DAILY
        if self.duel:
            return RaceKind.DUEL
        return RaceKind.RACE if self.seconds else RaceKind.PRACTICE

    @property
    def seconds(self) -> int:
        """How long a race or a duel lasts. For the other kinds it is 0."""
        return 60 * (self.minutes or 0) + DAY_SECONDS * (self.days or 0)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a member chooses when they start a race. With an opponent it is a duel."""

    options: Options
    minutes: int | None = None
    days: int | None = None
    opponent_id: int | None = None


@dataclass(frozen=True, slots=True)
class Completion:
    at: float
    turns: int
    marks: tuple[Mark, ...]  # of the first turns
    streak: int = 0
    seconds: float = 0  # from the first card, in a race of minutes


class Status(IntEnum):
    """Of an attempt. The values are stored, and standings are in their order."""

    WATCHING = 0  # nobody is a racer until they turn a card
    PLAYER = 1
    GAVE_UP = 2  # their place, by ending the race or removing one of its players


@dataclass(frozen=True, slots=True)
class Attempt:
    """`id` is also that of the player's table."""

    id: int
    person: Person
    pairs: int = 0
    finish: Completion | None = None
    shared: bool = False
    over: bool = False  # it was finished, or it was ended as it stood
    status: Status = Status.PLAYER


class Challenge(NamedTuple):
    """Who started a race, and whom a duel is with. Either may have been forgotten."""

    starter: Person = Person(None, "")
    opponent_id: int | None = None
    quiet: bool = False  # the opponent is not notified
    starter_key: int | None = None  # the starter's id, or their alias once they are forgotten

    def is_by(self, user_id: int) -> bool:
        return self.starter_key in (user_id, alias_of(user_id))
