"""Who sits at a table."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

MOST_SEATS = 12


class Level(StrEnum):
    NORMAL = "normal"
    EASY = "easy"
    HARD = "hard"
    PERFECT = "perfect"


@dataclass(frozen=True, slots=True)
class Person:
    """`id` is None, and `name` empty, for someone who has asked to be forgotten."""

    id: int | None
    name: str


@dataclass(frozen=True, slots=True)
class Computer:
    level: Level


Player = Person | Computer


class Exit(Enum):
    """Why a seat is empty."""

    LEFT = auto()
    KICKED = auto()
    TIMED_OUT = auto()


@dataclass(frozen=True, slots=True)
class Tally:
    """What a seat has done so far, in a round or a whole game.

    `turns` counts those played to the second card. `chances` and `recalled` are defined in
    `bot.game.recall`. A `lucky` pair's second card had never been shown. `millis` is time spent.
    """

    points: int = 0
    pairs: int = 0
    turns: int = 0
    chances: int = 0
    recalled: int = 0
    lucky: int = 0
    longest_run: int = 0
    millis: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.points + other.points,
            self.pairs + other.pairs,
            self.turns + other.turns,
            self.chances + other.chances,
            self.recalled + other.recalled,
            self.lucky + other.lucky,
            max(self.longest_run, other.longest_run),
            self.millis + other.millis,
        )


@dataclass(frozen=True, slots=True)
class Seat:
    """All that is public about one place at the table."""

    player: Player
    earlier: Tally = Tally()  # the rounds before this one
    round: Tally = Tally()
    flips: int = 0
    time_outs: int = 0  # turns in a row that ended with one
    hurried: bool = False  # timed out, and has not moved since
    votes_stop: bool = False
    exit: Exit | None = None

    @property
    def total(self) -> Tally:
        return self.earlier + self.round

    @property
    def points(self) -> int:
        return self.earlier.points + self.round.points

    @property
    def present(self) -> bool:
        return self.exit is None

    @property
    def human(self) -> bool:
        return isinstance(self.player, Person)

    @property
    def user_id(self) -> int | None:
        return self.player.id if isinstance(self.player, Person) else None


def seat_of(seats: tuple[Seat, ...], user_id: int) -> int | None:
    """Where this person is still seated, if they are."""
    return next((i for i, s in enumerate(seats) if s.user_id == user_id and s.present), None)


def people(seats: tuple[Seat, ...]) -> list[Seat]:
    """The people still seated, the host first."""
    return [seat for seat in seats if seat.human and seat.present]


def stop_votes(seats: tuple[Seat, ...]) -> tuple[int, int]:
    """How many of the people seated have voted to stop, and how many would carry it."""
    voters = people(seats)
    return sum(seat.votes_stop for seat in voters), len(voters) // 2 + 1


def places(seats: tuple[Seat, ...]) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal totals share one, and all who left share the last."""
    keys = [seat.points if seat.present else -1 for seat in seats]
    return tuple(1 + sum(other > key for other in keys) for key in keys)
