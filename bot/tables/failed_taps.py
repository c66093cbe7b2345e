"""Holds back the taps that a player made before they could see that an earlier one had failed.

Otherwise a quick player's taps would be paired up wrongly, and a run of known pairs become a miss.
"""

import time
from dataclasses import dataclass
from math import inf

from bot.live.timers import is_due

# From when Discord accepts a board until a player can react to it.
REACTION_SECONDS = 0.4
# Discord does not say when a player's phone showed the board. So after a failure, taps count again
# only once the player has paused, or once even a slow phone must have shown it.
_PAUSE_SECONDS = 1
_SLOW_PHONE_SECONDS = 2.5


@dataclass(slots=True)
class _Failure:
    target: object  # the card or the key
    at: float
    last_tap_at: float
    answered_at: float | None


class FailedTaps:
    __slots__ = ("_failures",)

    def __init__(self) -> None:
        self._failures: dict[int, _Failure] = {}  # by user id

    def note(self, user_id: int, target: object, *, answered: bool) -> None:
        """Unless it is `answered` at once, the player sees the failure on the next board."""
        now = time.monotonic()
        self._failures[user_id] = _Failure(target, now, now, now if answered else None)

    def holds_back(self, user_id: int, target: object, accepted: tuple[float, float]) -> bool:
        """`accepted` is when the last request that showed the board began, and when it ended."""
        failure, now = self._failures.get(user_id), time.monotonic()
        if failure is None:
            return False
        if failure.answered_at is None and accepted[0] >= failure.at:
            failure.answered_at = accepted[1]
        answered_at = inf if failure.answered_at is None else failure.answered_at
        paused_at = max(failure.last_tap_at + _PAUSE_SECONDS, answered_at + REACTION_SECONDS)
        # Trying the same card again skips nothing.
        if target == failure.target or is_due(min(paused_at, answered_at + _SLOW_PHONE_SECONDS)):
            del self._failures[user_id]
            return False
        failure.last_tap_at = now
        return True
