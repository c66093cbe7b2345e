"""Alarms, repeated work and stopwatches. None of them holds a task while it waits."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from bot.live.background_tasks import BackgroundTasks

_AFTER_ERROR_SECONDS = 30
# Timers may fire slightly early, so what is due within this time is treated as due.
_TOLERANCE_SECONDS = 0.002


def now_at_latest() -> float:
    """The present time plus the tolerance. Every moment up to it counts as past."""
    return time.monotonic() + _TOLERANCE_SECONDS


def is_due(moment: float) -> bool:
    return moment <= now_at_latest()


class Alarm:
    """Only while it is set does it keep its callback, and the callback's owner, in memory."""

    __slots__ = ("_callback", "_handle")

    def __init__(self) -> None:
        self._handle: asyncio.Handle | None = None
        self._callback: Callable[[], None] | None = None

    def set(self, moment: float, callback: Callable[[], None]) -> None:
        """Replaces any earlier setting. `moment` is on the `time.monotonic` clock."""
        self.clear()
        loop, wait = asyncio.get_running_loop(), moment - time.monotonic()
        self._handle = loop.call_later(wait, self._ring) if wait > 0 else loop.call_soon(self._ring)
        self._callback = callback

    def clear(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = self._callback = None

    def _ring(self) -> None:
        callback, self._callback, self._handle = self._callback, None, None
        if callback:
            callback()


class RepeatingTask:
    """`work` returns the seconds until it should run again. Two runs never overlap."""

    def __init__(self, tasks: BackgroundTasks, work: Callable[[], Awaitable[float]]) -> None:
        self._tasks = tasks
        self._work = work
        self._alarm = Alarm()
        self._enabled = self._running = self._run_again = False

    def run_now(self) -> None:
        self._enabled = True
        if self._running:
            self._run_again = True
            return
        self._running = True
        self._alarm.clear()
        self._tasks.start(self._run())

    def stop(self) -> None:
        """Lets a run finish, but starts no other until `run_now`."""
        self._enabled = False
        self._alarm.clear()

    async def _run(self) -> None:
        self._run_again, wait = False, float(_AFTER_ERROR_SECONDS)
        try:
            wait = await self._work()
        finally:
            self._running = False
            if self._enabled:
                self._alarm.set(time.monotonic() + (0 if self._run_again else wait), self.run_now)


class Stopwatch:
    """Counts the seconds for which it has run. Every clock of a game is one of these."""

    __slots__ = ("_counted", "_since")

    def __init__(self, seconds: float = 0) -> None:
        self._counted = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._since is None else time.monotonic() - self._since)

    def run(self, running: bool = True) -> None:
        """Starts it or stops it."""
        self._counted, self._since = self.seconds, time.monotonic() if running else None

    def set(self, seconds: float) -> None:
        """Changes its count. If it was running, it goes on."""
        self._counted += seconds - self.seconds
