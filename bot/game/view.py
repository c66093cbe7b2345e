"""What everyone at the table may know. No face-down card is in it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.options import Options
from bot.game.puzzle import Puzzle
from bot.game.seats import Seat, places, stop_votes

# Stored with each game. Raise it, and keep the old behaviour for older games, whenever the same
# actions would replay or count differently. docs/maintainers/README.md lists what differs.
RULES_VERSION = 3


class Phase(Enum):
    PLAYING = auto()
    LAST_TRIES = auto()  # in the show: no cards are left, and the rebus is not solved
    BETWEEN_ROUNDS = auto()  # also before the first deal
    OVER = auto()


class Ending(Enum):
    PLAYED_OUT = auto()
    FORFEIT = auto()  # every other seat is empty, or every other person has left
    DESERTED = auto()  # no person is left
    STOPPED = auto()
    TIME_UP = auto()
    TURN_LIMIT = auto()  # a round had the most turns that it may have


class Event(Enum):
    DEALT = auto()
    OPENED = auto()
    MATCHED = auto()
    MISSED = auto()
    SOLVED = auto()
    GUESSED_WRONG = auto()
    TIMED_OUT = auto()
    REMOVED = auto()  # after too many time-outs in a row
    OUT_OF_TIME = auto()  # a player has used all of their own time
    LEFT = auto()
    KICKED = auto()
    KICKED_IDLE = auto()
    VOTED = auto()
    STOPPED = auto()
    ABANDONED = auto()
    TIME_UP = auto()

    @property
    def turns_a_card(self) -> bool:
        return self in (Event.OPENED, Event.MATCHED, Event.MISSED)


class News(NamedTuple):
    """The result of the last action, and the seat that it concerns."""

    event: Event
    seat: int | None = None


class Turned(NamedTuple):
    label: Label
    card: Card


class Turn(NamedTuple):
    """The cards of one turn. `event` is `OPENED` for one, and `MATCHED` or `MISSED` for two."""

    seat: int | None
    cards: tuple[Turned, ...]
    event: Event


@dataclass(frozen=True, slots=True)
class View:
    """A spot of `spread` is in `face_up`, in `face_down`, or else a gap.

    `face_up` holds the open card, or the pair just turned, in the order they were turned; `news`
    says whether a pair matched. `step` counts actions, and `turn` counts turns begun.
    During a round `puzzle` has no answers, and only its parts under gaps may be shown.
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
    kicked: bool = False  # a moderator kicked someone, so the game has no winner
    rules_version: int = RULES_VERSION
    hosted: bool = True  # the first person who is still present is the table's host
    run: int = 0  # pairs that the mover has taken in a row

    @classmethod
    def undealt(cls, options: Options, spread: Spread) -> Self:
        """A table with every card face down and nobody at it, for the lobby."""
        return cls(options, (), spread, tuple(spread.index))

    @property
    def open_card(self) -> Turned | None:
        """The first card of the current turn, while the second has not been turned."""
        return self.face_up[0] if len(self.face_up) == 1 else None

    @property
    def turns_up(self) -> tuple[Turn, ...]:
        """The turns whose cards are shown, oldest first. A board may add earlier ones."""
        if not self.face_up:
            return ()
        if self.open_card:
            return (Turn(self.mover, self.face_up, Event.OPENED),)
        event = Event.MISSED if self.news.event is Event.MISSED else Event.MATCHED
        return (Turn(self.news.seat, self.face_up, event),)

    @property
    def cards_up(self) -> dict[Label, tuple[Card, Event]]:
        """Every card that is shown, with how the last turn that turned it went."""
        return {label: (card, turn.event) for turn in self.turns_up for label, card in turn.cards}

    @property
    def pairs_left(self) -> int:
        not_taken = sum(event is not Event.MATCHED for _, event in self.cards_up.values())
        return (len(self.face_down) + not_taken) // 2

    @property
    def playoff(self) -> int:
        """Which play-off round this is, or 0."""
        return max(0, self.round - self.options.rounds)

    @property
    def places(self) -> tuple[int, ...]:
        return places(self.seats)

    @property
    def stop_votes(self) -> tuple[int, int]:
        """How many people have voted to stop, and how many votes it will take."""
        return stop_votes(self.seats, needs_leaders=self.rules_version >= 2)

    def settled(self) -> Self:
        """The view after the face-up pair has been removed or turned face down again."""
        if len(self.face_up) < 2:
            return self
        back = [turned.label for turned in self.face_up if self.news.event is Event.MISSED]
        return replace(self, face_up=(), face_down=tuple(sorted([*self.face_down, *back])))
