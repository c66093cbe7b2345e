"""Work that is repeated in the background, and that holds no task while it waits."""

import time
from collections.abc import Awaitable, Callable

from bot.tables.alarm import Alarm
from bot.tables.background_tasks import BackgroundTasks

_AFTER_ERROR_SECONDS = 30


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
