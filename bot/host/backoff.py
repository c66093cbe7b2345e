"""Keeps a restart loop from using up the day's logins, which makes Discord reset the token."""

import logging
from dataclasses import dataclass
from pathlib import Path

from bot.store.write_lock import run_folder

log = logging.getLogger(__name__)

# A run that lasts this long did not fail. It is also the longest wait, so that however a run
# crashes, a loop logs in about 144 times a day.
STEADY_SECONDS = 600
_FAILURES_BEFORE_WAITING = 4
_FIRST_WAIT_SECONDS = 5


class Starts:
    """Counts, in a file, the logins in a row that led to neither a steady run nor a clean stop."""

    def __init__(self, database: Path, first_shard: int = 0) -> None:
        self.path = run_folder(database) / f"starts-{first_shard}"

    def wait(self, now: float) -> float:
        """Returns the seconds to wait before logging in."""
        failures, last = self._read()
        if failures <= _FAILURES_BEFORE_WAITING:
            return 0
        doublings = min(failures - _FAILURES_BEFORE_WAITING - 1, 16)
        gap: float = min(_FIRST_WAIT_SECONDS << doublings, STEADY_SECONDS)
        return min(max(last + gap - now, 0), gap)  # the clock may have been set back

    def record(self, now: float) -> None:
        """Counts a login as failed until `clear`, because a killed process writes nothing."""
        failures, _ = self._read()
        try:
            self.path.write_text(f"{failures + 1} {now}\n")
        except OSError as error:
            log.warning("Cannot record this start in %s (%s).", self.path, error.strerror)

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)

    def _read(self) -> tuple[int, float]:
        try:
            failures, last = self.path.read_text().split()
            return int(failures), float(last)
        except (OSError, ValueError):
            return 0, 0


@dataclass(frozen=True)
class Logins:
    """Discord's own count of the day's logins.

    Unlike `Starts`, it includes other machines, a data folder that is new at each start, and a
    supervisor that keeps stopping the bot cleanly.
    """

    total: int
    remaining: int
    reset_seconds: float

    def wait(self, shard_count: int) -> float:
        """Returns a wait that makes the last quarter last all day, with some left to reconnect."""
        if self.remaining - shard_count >= self.total / 4:
            return 0
        starts_left = (self.remaining - self.total / 20) // shard_count
        return self.reset_seconds / max(starts_left, 1)
