"""What every table in the process shares."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from random import Random

from bot.store.database import Database
from bot.store.tables import Marks, Place
from bot.tables.stage import Stage

log = logging.getLogger(__name__)

# A container is given ten seconds to stop.
_GRACE_SECONDS = 5


class Errands:
    """Work that goes on in the background, and is let finish at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.closed = False

    def start(self, work: Coroutine[object, object, None]) -> None:
        if self.closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def close(self) -> None:
        self.closed = True
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=_GRACE_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A table's background work failed", exc_info=error)


@dataclass(slots=True)
class House:
    db: Database
    stage: Callable[[Place, Marks], Stage]
    errands: Errands
    rng: Random
    now: Callable[[], float]  # seconds since 1970
    min_reveal_seconds: float
    flips: int = field(default=0, init=False)  # accepted so far
