"""Keeps a tournament's message up to date, with few requests."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.store.database import StoreError
from bot.tables.background_tasks import BackgroundTasks
from bot.tables.display import Gone, NoPermission, Unreachable
from bot.tables.first_post import FirstPost
from bot.tables.retries import retry_delay
from bot.tables.timers import Alarm
from bot.tournaments.live.display import TournamentDisplay
from bot.tournaments.rules.state import Progress

log = logging.getLogger(__name__)

# Changes that come closer together than this share one edit.
_GAP_SECONDS = 2
_RETRY_SECONDS = (2, 4, 8, 15, 30)
# Rare, because too many refused requests get the bot banned. The last one repeats.
_NO_PERMISSION_SECONDS = (60, 4 * 60, 10 * 60)


class Publisher:
    """Calls `done` after the last message, and `channel_gone` if there can be no more."""

    def __init__(
        self,
        display: TournamentDisplay,
        tasks: BackgroundTasks,
        *,
        done: Callable[[], Awaitable[None]],
        channel_gone: Callable[[], Awaitable[None]],
    ) -> None:
        self.first_post = FirstPost()
        self._display = display
        self._tasks = tasks
        self._done = done
        self._channel_gone = channel_gone
        self._waiting: Progress | None = None
        self._busy = False  # showing, or pausing after it
        self._failures = 0
        self._lacks_permission = False
        self._alarm = Alarm()

    def publish(self, progress: Progress) -> None:
        self._waiting = progress
        if not self._busy:
            self._start()

    def permissions_changed(self) -> None:
        if self._lacks_permission:
            self._start()

    def stop(self) -> None:
        self._alarm.clear()

    def _start(self) -> None:
        progress, self._waiting = self._waiting, None
        self._busy, self._lacks_permission = progress is not None, False
        self._alarm.clear()
        if progress:
            self._tasks.start(self._show(progress))

    async def _show(self, progress: Progress) -> None:
        last = progress.tournament.finish is not None
        try:
            await self._display.show(progress)
        except Gone:
            with suppress(StoreError):  # the next attempt to show it finds the channel gone again
                await (self._done() if last else self._channel_gone())
        except NoPermission as error:
            self.first_post.note(error.refusal)
            if not (last and self._failures >= len(_NO_PERMISSION_SECONDS)):
                self._lacks_permission = True
                self._retry(progress, _NO_PERMISSION_SECONDS)
                return
            await self._done()
        except Exception as error:
            unexpected = not isinstance(error, Unreachable)
            log.warning("A tournament's message was not shown: %r", error, exc_info=unexpected)
            self._retry(progress, _RETRY_SECONDS)
            return
        else:
            self.first_post.note()
            if last:
                await self._done()
        self._failures = 0
        if not last:
            self._alarm.set(time.monotonic() + _GAP_SECONDS, self._start)

    def _retry(self, progress: Progress, delays: tuple[int, ...]) -> None:
        self._waiting = self._waiting or progress
        self._alarm.set(time.monotonic() + retry_delay(delays, self._failures), self._start)
        self._failures += 1
