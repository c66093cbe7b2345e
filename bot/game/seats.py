"""Who sits at a table."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

MOST_SEATS = 12

# A prime, so that ids with the same low bits still get different aliases.
_ALIASES = 65_521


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
    username: str = field(default="", compare=False)  # unique on Discord; empty if not known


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
    """One place at the table. `alias` is the person's `alias_of`, which forgetting them keeps."""

    player: Player
    earlier: Tally = Tally()  # the rounds before this one
    round: Tally = Tally()
    flips: int = 0
    time_outs: int = 0  # how many turns in a row have timed out
    hurried: bool = False  # timed out, and has not moved since
    millis_left: int | None = None  # of their own time, in a game where each player has some
    out_of_time: bool = False
    votes_stop: bool = False
    exit: Exit | None = None
    alias: int | None = None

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


def alias_of(user_id: int) -> int:
    """A negative number that replaces the id of a forgotten person where the rules still need one.

    Many accounts share each alias, so the id cannot be worked out from it. It only has to stop
    the same account from passing as someone new.
    """
    return -1 - user_id % _ALIASES


def seat_of(seats: tuple[Seat, ...], user_id: int) -> int | None:
    """The index of this person's seat, or None if they have none or have left it."""
    return next((i for i, s in enumerate(seats) if s.user_id == user_id and s.present), None)


def was_dealt_in(seats: tuple[Seat, ...], user_id: int) -> bool:
    """Also true for someone who has left, even if they were forgotten afterwards."""
    return any(
        seat.alias == alias_of(user_id) if seat.user_id is None else seat.user_id == user_id
        for seat in seats
    )


def people(seats: tuple[Seat, ...]) -> list[Seat]:
    """The people still seated, the host first."""
    return [seat for seat in seats if seat.human and seat.present]


def stop_votes(seats: tuple[Seat, ...], *, needs_leaders: bool = True) -> tuple[int, int]:
    """How many people have voted to stop, and how many votes it will take.

    It takes more than half of the people seated, including each one who leads the others.
    """
    voters = people(seats)
    votes, majority = sum(seat.votes_stop for seat in voters), len(voters) // 2 + 1
    scores = {seat.points for seat in voters}
    if not needs_leaders or len(scores) < 2:
        return votes, majority
    missing = sum(seat.points == max(scores) and not seat.votes_stop for seat in voters)
    return votes, max(majority, votes + missing)


def places(seats: tuple[Seat, ...]) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal totals share one, and all who left share the last."""
    keys = [seat.points if seat.present else -1 for seat in seats]
    return tuple(1 + sum(other > key for other in keys) for key in keys)
