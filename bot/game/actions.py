"""All that can happen in a game. Its set-up and these, in order, replay it."""

from dataclasses import dataclass

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Deal:
    """A round's cards, in the order of the spread's spots."""

    cards: tuple[Card, ...]
    spread: Spread
    puzzle: Puzzle | None = None


@dataclass(frozen=True, slots=True)
class Flip:
    """One or two cards turned, after `millis` of thought."""

    seat: int
    labels: tuple[Label, ...]
    millis: int = 0


@dataclass(frozen=True, slots=True)
class Solve:
    """A try at the rebus. What the player wrote is judged first and never kept."""

    seat: int
    right: bool


@dataclass(frozen=True, slots=True)
class TimeOut:
    seat: int


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int


@dataclass(frozen=True, slots=True)
class Kick:
    seat: int


@dataclass(frozen=True, slots=True)
class VoteStop:
    seat: int


@dataclass(frozen=True, slots=True)
class Stop:
    """The game ends at once: a moderator said so, or its channel is gone."""


Action = Deal | Flip | Solve | TimeOut | Leave | Kick | VoteStop | Stop
