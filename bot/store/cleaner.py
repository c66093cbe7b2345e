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
# Writes wait for a rebuild, which takes about 10 ms for each MB.
_LARGEST_REBUILT_BYTES = 32_000_000
# The pause after one is this many times its length, so it delays one move in 200 at most.
_PAUSE_FACTOR = 200


class Cleaner:
    """The -wal file holds old pages, so it is emptied soon after each write.

    A row that SQLite once moved may also have an old copy in a page's unused space. That is so for
    about one forgotten member's id in 25, and only a rebuild of the whole file clears it. Triggers
    ask for one in the table `rebuild`.
    """

    def __init__(
        self, file: aiosqlite.Connection, locked: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._file = file
        self._locked = locked
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[bool] | None = None
        self._paused_until = 0.0

    def schedule(self, seconds: float = _AFTER_WRITE_SECONDS) -> None:
        def start() -> None:
            self._task = asyncio.create_task(self.clean())

        self._timer = self._timer or asyncio.get_running_loop().call_later(seconds, start)

    async def clean(self) -> bool:
        """Returns whether it is done. If not, it will be tried again."""
        done = False
        with suppress(sqlite3.Error, Refused):  # a write will report it
            async with self._locked():
                wanted = await self._file.execute_fetchall("SELECT 1 FROM rebuild")
                if wanted and time.monotonic() >= self._paused_until:
                    done = await self._rebuild()
                else:
                    done = await self._empty_wal() and not wanted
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

    async def _rebuild(self) -> bool:
        execute, began = self._file.execute_fetchall, time.perf_counter()
        try:
            [(size,)] = await execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            if size <= _LARGEST_REBUILT_BYTES:
                await execute("VACUUM")
            await execute("DELETE FROM rebuild")
            return await self._empty_wal()
        finally:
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
