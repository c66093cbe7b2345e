"""Clears the bytes of deleted rows that SQLite's `secure_delete` leaves in the files."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

import aiosqlite

from bot.game.refusal import Refused

_AFTER_WRITE_SECONDS = 20
# Every write waits during a cleaning, so it gives up soon if a long read is in the way.
_WAIT_MILLIS = 50
_AGAIN_SECONDS = 5
# A rebuild takes about 10 ms for each MB. The pause after one is this many times its length.
_LARGEST_REBUILT_BYTES = 32_000_000
_PAUSE_FACTOR = 50


class Cleaner:
    """The -wal file holds old pages, so it is emptied soon after each write.

    A row that SQLite once moved may also have an old copy in a page's unused space. That is so for
    about one forgotten member's id in 25, and only a rebuild of the whole file clears it.
    """

    def __init__(
        self, file: aiosqlite.Connection, locked: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._file = file
        self._locked = locked
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[bool] | None = None
        self._rebuild_wanted = False
        self._paused_until = 0.0

    def schedule(self, seconds: float = _AFTER_WRITE_SECONDS, *, rebuild: bool = False) -> None:
        def start() -> None:
            self._task = asyncio.create_task(self.clean())

        self._rebuild_wanted |= rebuild
        self._timer = self._timer or asyncio.get_running_loop().call_later(seconds, start)

    async def clean(self) -> bool:
        """Returns whether it is done. If not, it will be tried again."""
        done = False
        with suppress(sqlite3.Error, Refused):  # a write will report it
            async with self._locked():
                if self._rebuild_wanted and time.monotonic() >= self._paused_until:
                    await self._rebuild()
                done = await self._empty_wal() and not self._rebuild_wanted
        self._cancel_timer()  # no write can have come since the lock was released
        if not done:
            self.schedule(_AGAIN_SECONDS)
        return done

    async def close(self) -> None:
        """Cleans now, because another process may keep the files open."""
        if self._task:
            await asyncio.shield(self._task)
        if self._timer:
            self._cancel_timer()
            self._paused_until = 0
            await self.clean()
            self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def _rebuild(self) -> None:
        self._rebuild_wanted, began = False, time.perf_counter()
        [(size,)] = await self._file.execute_fetchall(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if size <= _LARGEST_REBUILT_BYTES:
            await self._file.execute_fetchall("VACUUM")
        self._paused_until = time.monotonic() + _PAUSE_FACTOR * (time.perf_counter() - began)

    async def _empty_wal(self) -> bool:
        execute = self._file.execute_fetchall
        [(usual,)] = await execute("PRAGMA busy_timeout")
        await execute(f"PRAGMA busy_timeout = {_WAIT_MILLIS}")
        try:
            [(busy, _, _)] = await execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await execute(f"PRAGMA busy_timeout = {usual}")
        return not busy
