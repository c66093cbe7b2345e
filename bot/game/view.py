"""What everyone at the table may know. No face-down card is in it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.options import Options
from bot.game.puzzle import Puzzle
from bot.game.seats import Seat, places


class Phase(Enum):
    PLAYING = auto()
    LAST_TRIES = auto()  # the show's table is cleared, and its rebus unsolved
    BETWEEN_ROUNDS = auto()  # also before the first deal
    OVER = auto()


class Ending(Enum):
    PLAYED_OUT = auto()
    FORFEIT = auto()  # one seat is left of several
    DESERTED = auto()  # no person is left
    STOPPED = auto()


class Event(Enum):
    DEALT = auto()
    OPENED = auto()
    MATCHED = auto()
    MISSED = auto()
    SOLVED = auto()
    GUESSED_WRONG = auto()
    TIMED_OUT = auto()
    REMOVED = auto()  # by one time-out too many
    LEFT = auto()
    KICKED = auto()
    VOTED = auto()
    STOPPED = auto()

    @property
    def turns_a_card(self) -> bool:
        return self in (Event.OPENED, Event.MATCHED, Event.MISSED)


class News(NamedTuple):
    """What the last action came to, and whose it was."""

    event: Event
    seat: int | None = None


class Turned(NamedTuple):
    label: Label
    card: Card


@dataclass(frozen=True, slots=True)
class View:
    """A spot of `spread` is in `face_up`, in `face_down`, or else a gap.

    `face_up` holds the open card, or the pair just turned, in the order they were turned; `news`
    says whether a pair matched. `step` counts actions, and `turn` the starts of a turn's clock.
    While a round lasts `puzzle` has no answers, and only its parts under gaps may be shown.
    """

    options: Options
    seats: tuple[Seat, ...]
    spread: Spread
    face_down: tuple[Label, ...]
    face_up: tuple[Turned, ...] = ()
    phase: Phase = Phase.BETWEEN_ROUNDS
    news: News = News(Event.DEALT)
    step: int = 0
    round: int = 0
    turn: int = 0
    dealer: int = 0
    mover: int | None = None
    contenders: tuple[int, ...] = ()  # the seats that take turns this round
    may_solve: bool = False
    puzzle: Puzzle | None = None
    ending: Ending | None = None
    winners: tuple[int, ...] = ()
    kicked: bool = False  # someone was, so the game has no winner

    @classmethod
    def undealt(cls, options: Options, spread: Spread) -> Self:
        """A table with every card face down and nobody at it, for the lobby."""
        return cls(options, (), spread, tuple(spread.index))

    @property
    def open_card(self) -> Turned | None:
        """The first card of a turn that is under way."""
        return self.face_up[0] if len(self.face_up) == 1 else None

    @property
    def playoff(self) -> int:
        """Which play-off round this is, or 0."""
        return max(0, self.round - self.options.rounds)

    @property
    def places(self) -> tuple[int, ...]:
        return places(self.seats)

    def settled(self) -> Self:
        """The table once a turned pair has been taken away or turned back."""
        if len(self.face_up) < 2:
            return self
        back = [turned.label for turned in self.face_up if self.news.event is Event.MISSED]
        return replace(self, face_up=(), face_down=tuple(sorted([*self.face_down, *back])))
