"""Saves the step up to which each table's cards have had their time. A restart shows the rest."""

import time
from contextlib import suppress
from math import inf

from bot.live.background_tasks import BackgroundTasks
from bot.live.timers import Alarm
from bot.store import tables
from bot.store.database import Database, StoreError

# A write is a large part of a tap's CPU time, so a busy bot saves many tables' steps in one.
# After a crash, a table may show its last cards once more.
_INTERVAL_SECONDS = 0.1


class ServedSteps:
    def __init__(self, db: Database, tasks: BackgroundTasks) -> None:
        self._db = db
        self._tasks = tasks
        self._unsaved: dict[int, int] = {}  # by table id
        self._saved_at = -inf
        self._alarm = Alarm()

    def note(self, table_id: int, step: int) -> None:
        if not self._unsaved:
            due = self._saved_at + _INTERVAL_SECONDS
            self._alarm.set(due, lambda: self._tasks.start(self.save()))
        self._unsaved[table_id] = step

    async def save(self) -> None:
        self._alarm.clear()
        steps, self._unsaved, self._saved_at = self._unsaved, {}, time.monotonic()
        if steps:
            with suppress(StoreError):  # at worst a restart shows the same cards again
                await tables.save_shown_steps(self._db, steps)
