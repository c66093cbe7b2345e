"""The cards that a board must go on showing, because they have not yet had their time."""

import time
from dataclasses import dataclass
from math import inf

from bot.game.view import Event, Turn, View
from bot.live.timers import is_due

# Cards whose times end within this of each other go together, which saves requests.
_TOGETHER_SECONDS = 1


@dataclass(slots=True)
class _Held:
    turn: Turn
    step: int  # the one that turned its last card
    until: float = inf  # its time starts when Discord has accepted it


class HeldCards:
    """Has each turn from its first card until it leaves the board, the current turn included."""

    __slots__ = ("_turns",)

    def __init__(self) -> None:
        self._turns: list[_Held] = []

    def __len__(self) -> int:
        return len(self._turns)

    @property
    def owed_until(self) -> float:
        """When every card will have had its time. It is infinite while one has not been shown."""
        return max((held.until for held in self._turns), default=-inf)

    def note(self, view: View) -> None:
        """Call it after each action."""
        if view.news.event is Event.DEALT:
            self._turns.clear()
        elif view.news.event.turns_a_card:
            if self._turns and self._turns[-1].turn.cards == view.face_up[:1]:
                self._turns.pop()  # the first card stays up as part of the pair
            turn = Turn(view.news.seat, view.face_up, view.news.event)
            self._turns.append(_Held(turn, view.step))

    def added_to(self, view: View) -> View:
        """`view` with the earlier turns that are still owed their time. The others are dropped."""
        current = self._current(view)
        self._turns = [held for held in self._turns if held is current or not is_due(held.until)]
        return view.holding([held.turn for held in self._turns if held is not current])

    def note_shown(self, view: View, seconds: float) -> None:
        """Starts the time of the cards in `view`, which Discord has just accepted."""
        for held in self._turns:
            if held.step <= view.step:
                held.until = min(held.until, time.monotonic() + seconds)

    def next_removal(self, view: View) -> float | None:
        """When `view` should be shown again, without some of its held cards."""
        current = self._current(view)
        ends = [held.until for held in self._turns if held is not current and held.until < inf]
        return max(end for end in ends if end <= min(ends) + _TOGETHER_SECONDS) if ends else None

    def served_step(self, view: View) -> int:
        """The last step, at most that of `view`, up to which every card has left the board."""
        return min([view.step, *(held.step - 1 for held in self._turns)])

    def _current(self, view: View) -> _Held | None:
        shown = [held for held in self._turns if held.step <= view.step]
        return shown[-1] if shown and shown[-1].turn.cards == view.face_up else None
