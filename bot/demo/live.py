"""Makes SimCord, which is built for tests, keep real time for a person in a browser.

This is the only module that uses private parts of SimCord: `backend` and `_schedule_timer`.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any, Protocol

import discord
from simcord import Env

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1


class _Closable(Protocol):
    async def wait_closed(self) -> None: ...


class LiveEnv(Env):
    """Starts at the present moment. Its timers fire only when its clock is moved."""

    def __init__(self, client: discord.Client) -> None:
        super().__init__(client, check_errors=False, settle_timeout=60)
        self.backend.bot_user.name = "Pelman"
        self.backend.advance_clock(self._seconds_behind())
        self.listeners: set[Callable[[], None]] = set()  # called when a message may have changed
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def operation(self, *, by_member: bool = True) -> AsyncIterator[None]:
        """Waits until SimCord is free, because it refuses two operations at once."""
        async with self._lock:
            try:
                yield
            except TimeoutError as error:  # a slow machine: the bot finishes during a later tick
                log.warning("%s", error)
            finally:
                if by_member or self.http_requests:
                    for listener in self.listeners:
                        listener()
                # These logs would grow for as long as the demo runs.
                self.http_requests.clear()
                self.backend.transcript.clear()

    async def keep_time(self, preview: _Closable) -> None:
        """Follows the real clock until `preview`, the web server, is closed."""
        closed = asyncio.create_task(preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
            async with self.operation(by_member=False):
                await self.advance_time(self._seconds_behind())

    def file(self, url: str) -> bytes | None:
        """The content of an attachment."""
        return self.backend.cdn.get(url)

    def _seconds_behind(self) -> float:
        return max(0, (datetime.now(UTC) - self.now()).total_seconds())

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Otherwise a tap would wait for every timer that is due soon: a computer's whole turn."""
