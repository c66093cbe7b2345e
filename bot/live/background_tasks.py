"""Work that continues in the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

log = logging.getLogger(__name__)

# A container is given ten seconds to stop.
_GRACE_SECONDS = 5


class BackgroundTasks:
    """Keeps tasks until they finish, logs their errors, and waits for them at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._later: dict[Callable[[], Coroutine[object, object, None]], asyncio.TimerHandle] = {}
        self.closed = False

    def start(self, work: Coroutine[object, object, None]) -> None:
        if self.closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def start_later(
        self, seconds: float, work: Callable[[], Coroutine[object, object, None]]
    ) -> None:
        """Starts it after so many seconds, or sooner if the bot stops."""
        self._later[work] = asyncio.get_running_loop().call_later(seconds, self._start_now, work)

    def _start_now(self, work: Callable[[], Coroutine[object, object, None]]) -> None:
        self._later.pop(work).cancel()
        self.start(work())

    async def close(self) -> None:
        for work in list(self._later):
            self._start_now(work)
        self.closed = True
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=_GRACE_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
