"""Says whether a tap is played, is a repeat, or is ignored, and why.

Once a tap has failed, the taps that its player made before they could see that are ignored too.
Otherwise a quick player's taps would be paired up wrongly, and a run of known pairs become a miss.
"""

from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from bot.game.labels import Label
from bot.game.options import Board
from bot.game.state import Game
from bot.game.view import Event

# From when Discord accepts a board until a player can react to it.
REACTION_SECONDS = 0.4
# Discord does not say when a player's phone showed the board. So after a failure, taps count again
# only once the player has paused, or once even a slow phone must have shown it.
_PAUSE_SECONDS = 1
SLOW_PHONE_SECONDS = 2.5


class Verdict(Enum):
    PLAYED = auto()
    REPEAT = auto()  # a double tap, which needs no word
    LAST_ROUND = auto()  # its board showed the round before
    TOO_EARLY = auto()  # it is not the player's turn, or no board had said so
    BOARD_MOVED = auto()  # it may have been aimed at another button
    AFTER_FAILURE = auto()


class CardTap(NamedTuple):
    seat: int
    label: Label
    at: float
    step: int  # that the tapped message showed
    board_moved: bool = False  # a moment before it


@dataclass(slots=True)
class Failure:
    """A player's tap that turned no card."""

    label: Label  # with column 0 for a letter key
    last_tap_at: float  # of this tap, or of a later one that was ignored because of it
    said_at: float = inf  # when the player was told
    too_early: bool = False

    def is_over(self, label: Label, at: float) -> bool:
        """Whether a tap on `label` counts. The same key or card again skips nothing."""
        paused_at = self.last_tap_at + _PAUSE_SECONDS
        if self.too_early:
            return label == self.label or at >= paused_at
        seen_at = max(paused_at, self.said_at + REACTION_SECONDS)
        return label == self.label or at >= min(seen_at, self.said_at + SLOW_PHONE_SECONDS)


class Steps(NamedTuple):
    """When the round and the mover's turn began, and what the board shows."""

    dealt: int
    turn_passed: int
    shown: int  # the last one that Discord accepted
    shown_at: float


def judge(tap: CardTap, game: Game, steps: Steps, failure: Failure | None) -> Verdict:
    if tap.step < steps.dealt:
        return Verdict.LAST_ROUND
    if _is_repeat(tap, game, steps):
        return Verdict.REPEAT
    if tap.seat != game.mover:
        return Verdict.TOO_EARLY
    if tap.board_moved:
        return Verdict.BOARD_MOVED
    if failure is None or failure.is_over(tap.label, tap.at):
        return Verdict.PLAYED
    if not failure.too_early:
        return Verdict.AFTER_FAILURE
    return Verdict.PLAYED if tap.step >= steps.turn_passed else Verdict.TOO_EARLY


def _is_repeat(tap: CardTap, game: Game, steps: Steps) -> bool:
    just_shown = steps.shown == game.step and tap.at < steps.shown_at + REACTION_SECONDS
    if game.step == 1:  # a card may lie where the lobby had `Deal`
        return just_shown and game.options.board is Board.BUTTONS and not game.deal.in_order
    if not (game.news.event.turns_a_card and game.news.seat == tap.seat):
        return False
    same = game.deal.spread.spots[game.turned[-1]].label == tap.label
    return same and (game.news.event is Event.MATCHED or tap.step < game.step or just_shown)
