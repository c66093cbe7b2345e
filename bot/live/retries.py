"""The one policy for trying a request again."""

import time

from bot.live.errors import CannotPost, Rejected
from bot.live.timers import is_due

# After a network error or a server error. The last one repeats, for as long as the errors last.
_DELAYS = (0.5, 1, 2, 4, 8, 15, 30)
# After a refusal, counted from the first one. They are few, because Discord bans a bot that is
# refused too often. They cover the case that the event which gave a permission back was missed.
_NO_PERMISSION_TRIES = (60, 5 * 60, 15 * 60)
# The same for a message that Discord rejects, or that cannot be made. Waiting seldom helps those.
_REJECTED_TRIES = (1, 5, 20, 60)
_AFTER_LAST_TRY_SECONDS = 10 * 60


class Retries:
    """Counts the failures of one request. Make a new one after a success."""

    __slots__ = ("_refused_at", "failures", "used_up")

    def __init__(self) -> None:
        self.failures = 0  # in a row, not counting refusals
        self.used_up = False  # it was refused at every try, so the caller may give up
        # The time of the first refusal, for each of the two lists of tries.
        self._refused_at: dict[tuple[int, ...], float] = {}

    def wait_after(self, error: Exception) -> float:
        """The seconds until the next try."""
        if not isinstance(error, CannotPost):
            self.failures += 1
            return _DELAYS[min(self.failures, len(_DELAYS)) - 1]
        now = time.monotonic()
        self.failures = 0
        tries = _REJECTED_TRIES if isinstance(error, Rejected) else _NO_PERMISSION_TRIES
        first = self._refused_at.setdefault(tries, now)
        moments = (first + seconds for seconds in tries)
        coming = next((moment for moment in moments if not is_due(moment)), None)
        self.used_up = coming is None
        return _AFTER_LAST_TRY_SECONDS if coming is None else coming - now
