"""Everything that can happen in a game. A game is replayed from its set-up and its actions."""

from dataclasses import dataclass

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Deal:
    """A round's cards, one for each of the spread's spots.

    With `in_order`, each spot gets the next card when it is first turned. See `equal_luck`. Only
    private boards are dealt like that. `seconds_each`, in a first deal, is the time that each
    player has for the whole game.
    """

    cards: tuple[Card, ...]
    spread: Spread
    puzzle: Puzzle | None = None
    in_order: bool = False
    seconds_each: int | None = None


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
    millis: int = 0


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The mover's turn has lasted too long."""

    seat: int
    millis: int = 0


@dataclass(frozen=True, slots=True)
class OutOfTime:
    """The mover has used all of their own time. They keep their pairs, and take no more turns."""

    seat: int


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int


@dataclass(frozen=True, slots=True)
class RemoveBot:
    """The bot was removed from a private thread that this player made. That counts as leaving."""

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
    """A moderator ends the game. The pairs taken so far count."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """The game's channel is gone, or stays closed to the bot. The pairs taken so far count."""


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The game ends now, and is scored as it stands."""


Action = (
    Deal | Flip | Solve | TimeOut | OutOfTime
    | Leave | RemoveBot | Kick | KickIdle | VoteStop
    | Stop | Abandon | TimeUp
)  # fmt: skip
