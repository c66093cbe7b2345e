"""A timer that holds no task while it waits, so that idle tables cost almost nothing."""

import asyncio
import time
from collections.abc import Callable

# Timers may fire slightly early, so what is due within this time is treated as due.
_TOLERANCE_SECONDS = 0.002


def is_due(moment: float) -> bool:
    return moment <= time.monotonic() + _TOLERANCE_SECONDS


class Alarm:
    __slots__ = ("_handle",)

    def __init__(self) -> None:
        self._handle: asyncio.Handle | None = None

    def set(self, moment: float, callback: Callable[[], None]) -> None:
        """Replaces any earlier setting. `moment` is on the `time.monotonic` clock."""
        self.clear()
        loop, wait = asyncio.get_running_loop(), moment - time.monotonic()
        self._handle = loop.call_later(wait, callback) if wait > 0 else loop.call_soon(callback)

    def clear(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
