"""Everything that can happen in a game. A game is replayed from its set-up and its actions."""

from dataclasses import dataclass

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Deal:
    """A round's cards, one for each of the spread's spots.

    With `in_order`, each spot gets the next card when it is first turned. See `equal_luck`.
    """

    cards: tuple[Card, ...]
    spread: Spread
    puzzle: Puzzle | None = None
    in_order: bool = False


@dataclass(frozen=True, slots=True)
class Flip:
    """One or two cards are turned. `millis` is the time that the player took."""

    seat: int
    labels: tuple[Label, ...]
    millis: int = 0


@dataclass(frozen=True, slots=True)
class Solve:
    """An answer to the rebus. Only whether it was right is kept, and never its text."""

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
    """A moderator who was not dealt in removes a player. The game then has no winner."""

    seat: int


@dataclass(frozen=True, slots=True)
class KickIdle:
    """A player removes another whose last turn timed out. The game still counts."""

    seat: int


@dataclass(frozen=True, slots=True)
class VoteStop:
    seat: int


@dataclass(frozen=True, slots=True)
class Stop:
    """The game ends at once: a moderator said so, or its channel is gone."""


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The table's time limit has passed. The game ends, and is scored as it stands."""


Action = Deal | Flip | Solve | TimeOut | Leave | Kick | KickIdle | VoteStop | Stop | TimeUp
