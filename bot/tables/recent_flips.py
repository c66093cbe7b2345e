"""Tells a new tap from a repeated or a late one, by the step that the tapped board showed."""

from collections import deque

from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.game.state import Game
from bot.game.view import Event

# A fast player can be a few taps ahead of their screen. A board further behind is an old one.
_MOST_BEHIND = 6


class RecentFlips:
    __slots__ = ("_flips", "_oldest_step")

    def __init__(self) -> None:
        self._flips: deque[tuple[int, Label]] = deque()  # each with the step that it made
        self._oldest_step = 0  # the oldest board that may be tapped

    def note(self, game: Game) -> None:
        """Call it after each action."""
        if game.news.event is Event.DEALT:
            self._flips.clear()
            self._oldest_step = game.step
        elif game.news.event.turns_a_card:
            self._flips.append((game.step, game.deal.spread.spots[game.turned[-1]].label))
            if len(self._flips) > _MOST_BEHIND:
                self._oldest_step, _ = self._flips.popleft()

    def check(self, label: Label, shown_step: int) -> None:
        """Refuses a tap on `label` that was made on a board that showed `shown_step`."""
        repeated = any(step > shown_step and turned == label for step, turned in self._flips)
        if repeated or shown_step < self._oldest_step:
            raise Refused("stale")
