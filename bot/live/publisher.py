"""Keeps one message up to date: a table's board, or the message of a race or a tournament."""

import asyncio
import logging
import time
from typing import Protocol

from bot.game.refusal import Refused
from bot.live.background_tasks import BackgroundTasks
from bot.live.errors import CannotPost, Gone, Rejected, Unreachable
from bot.live.retries import Retries
from bot.live.timers import Alarm
from bot.store.database import StoreError

log = logging.getLogger(__name__)

# Becomes None when the first message is accepted, or else the reason why it was refused.
FirstPost = asyncio.Future[Refused | None]


class Subject(Protocol):
    """What a message is about."""

    async def show(self) -> None:
        """Shows what is true now. Raises the exceptions of `bot.live.errors`."""

    def attempted(self) -> None:
        """Called after each `show`, whether it worked or not."""


class Publisher:
    """One request is in flight at a time, and the next shows whatever is true by then.

    `name` is for the log. Changes that come within `gap_seconds` of a request share the next one.
    """

    def __init__(
        self, tasks: BackgroundTasks, subject: Subject, name: str, gap_seconds: float = 0
    ) -> None:
        self.first_post: FirstPost = asyncio.get_running_loop().create_future()
        self.refusal: Refused | None = None  # why Discord refuses the message, while that lasts
        self.gone = False  # its channel no longer exists
        self._tasks = tasks
        self._subject = subject
        self._name = name
        self._gap_seconds = gap_seconds
        self._retries = Retries()
        self._alarm = Alarm()
        self._outdated = self._working = self._waiting = self._stopped = False

    @property
    def failing(self) -> bool:
        """Whether the last attempt failed."""
        return bool(self._retries.failures or self.refusal or self.gone)

    @property
    def lost(self) -> bool:
        """Whether the channel is gone, or the message was refused at every try."""
        return self.gone or self._retries.used_up

    @property
    def busy(self) -> bool:
        """Whether a request is about to be made, without a wait."""
        return self._working and self._outdated

    def update(self) -> None:
        """Shows the message again. After a failure, that waits for the next try."""
        self._outdated = True
        if not self._waiting:
            self._start()

    def update_now(self, *, new_tries: bool = False) -> None:
        """Does not wait for the next try. With `new_tries`, earlier failures no longer count."""
        if new_tries:
            self._retries = Retries()
        self._outdated = True
        self._start()

    def permissions_changed(self) -> None:
        if self.refusal:
            self.update_now()

    def stop(self) -> None:
        """Lets a request in flight finish, and makes no other."""
        self._stopped = True
        self._alarm.clear()

    def _start(self) -> None:
        self._waiting = False
        self._alarm.clear()
        if self._outdated and not self._working:
            self._working = True
            self._tasks.start(self._work())

    async def _work(self) -> None:
        try:
            while self._outdated and not (self._waiting or self.gone or self._tasks.closed):
                if self._stopped:
                    return
                self._outdated = False
                wait = await self._attempt()
                if wait and not self._stopped:
                    self._waiting = True
                    self._alarm.set(time.monotonic() + wait, self._start)
                self._subject.attempted()
        finally:
            self._working = False

    async def _attempt(self) -> float:
        """Returns the seconds to wait before the next one."""
        try:
            await self._subject.show()
        except Gone:
            self.gone = True
            return 0
        except CannotPost as error:
            return self._refused(error)
        except (Unreachable, StoreError) as error:
            log.warning("%s was not shown: %r", self._name, error)
            self._outdated = True
            return self._retries.wait_after(error)
        except Exception:
            log.exception("%s could not be made", self._name)
            return self._refused(Rejected(Refused("board_failed")))
        if self.failing:
            self._retries, self.refusal = Retries(), None
        self._note_first_answer()
        return self._gap_seconds

    def _refused(self, error: CannotPost) -> float:
        was_lost = self.lost
        # A new one, because the error's traceback would keep everything in it alive.
        self.refusal = Refused(error.refusal.reason, **error.refusal.details)
        self._outdated, wait = True, self._retries.wait_after(error)
        if self.lost and not was_lost:
            log.warning("%s cannot be shown, because of: %s", self._name, self.refusal.reason)
        self._note_first_answer()
        return wait

    def _note_first_answer(self) -> None:
        if not self.first_post.done():
            self.first_post.set_result(self.refusal)
