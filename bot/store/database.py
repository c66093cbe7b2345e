"""The connections to the database, and what their failures mean to a player."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, NoReturn, Self

import aiosqlite

from bot.game.refusal import Refused
from bot.store.cleaner import Cleaner
from bot.store.commits import Commits
from bot.store.commits import Parameters as Parameters
from bot.store.commits import Transaction as Transaction
from bot.store.schema import PRIVATE, error_code, is_damage, prepare, sqlite_error
from bot.store.write_lock import WriteLock

log = logging.getLogger(__name__)

# `db.read`, `db.report` or `tx.execute_fetchall`.
Fetch = Callable[[str, Parameters], Awaitable[list[Any]]]

# Long enough for another process's write, and short enough to answer a player who is waiting.
_WAIT_SECONDS = 2

# For the writer, the reader and the reporter. Tables touch few pages, so a larger cache for the
# first two would only fill with finished games.
_CACHE_KIB = (512, 128, 2000)

_REASONS = {sqlite3.SQLITE_FULL: "disk_full", sqlite3.SQLITE_BUSY: "database_locked"}


class Damage(StrEnum):
    """Why the database cannot be used until the host has restored it."""

    CORRUPT = "is damaged"
    DELETED = "was deleted or replaced while in use"

    @property
    def advice(self) -> str:
        return f"{self}. Stop Pelman and run `pelman restore` with a backup"


class StoreError(Refused):
    """Nothing was saved, and trying again later may work."""


class Database:
    """One connection writes. Two others read, so that no report ever delays a table.

    A write returns when it is on the disk, and until then no read sees it.

    Once the file is found to be damaged or deleted, every call raises `StoreError`. Otherwise a
    move could be accepted and then lost, or a table closed because of wrong data.
    """

    def __init__(self, path: Path, connections: list[aiosqlite.Connection]) -> None:
        self._writer, self._reader, self._reporter = connections
        self.path = path
        self._lock, self._process_lock = asyncio.Lock(), WriteLock(path)
        self._commits = Commits(self._writer, self._locked)
        self.cleaner = Cleaner(self._writer, self._locked)
        self.cleaner.schedule()  # the last process may have been killed before it had cleaned
        self._closed = False
        self._failure: str | None = None  # why the last write failed
        files = (f"{path.resolve()}{ending}" for ending in ("", "-wal"))
        self._inodes = {file: _inode(file) for file in files}
        self.damage: Damage | None = None

    @property
    def failing(self) -> bool:
        return self._failure is not None or self.damage is not None

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(prepare, path)
        return cls(path, [await _connect(path, kib) for kib in _CACHE_KIB])

    async def close(self) -> None:
        """Commits the writes that are waiting first."""
        self._closed = True
        if self._commits.task:
            await asyncio.shield(self._commits.task)
        await self.cleaner.close()
        for connection in (self._writer, self._reporter, self._reader):
            await connection.close()
        self._process_lock.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Returns rows that a table is waiting for. Use it only for look-ups by key."""
        return await self._select(self._reader, sql, parameters)

    async def report(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Returns rows that may take a while to find."""
        return await self._select(self._reporter, sql, parameters)

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Commits one statement, and returns the rows of its `RETURNING`."""
        self._require_writable()
        try:
            rows = await self._commits.write(sql, parameters)
        except sqlite3.DatabaseError as error:
            self._fail(error, writing=True)
        self._failure = None
        return rows

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commits all of the block or none. Every table waits for it, so keep it short."""
        self._require_writable()
        try:
            async with self._commits.transaction() as tx:
                yield tx
        except sqlite3.DatabaseError as error:
            self._fail(error, writing=True)
        self._failure = None

    def check_files(self) -> None:
        """Sets `damage` if the files are gone. SQLite would continue to write to deleted files."""
        if any(_inode(file) != inode for file, inode in self._inodes.items()):
            self.mark_damaged(Damage.DELETED)

    def mark_damaged(self, damage: Damage) -> None:
        if self.damage is None:
            self.damage = damage
            log.critical("Moves are refused, because the database %s.", damage.advice)

    async def copy_to(self, target: Path) -> None:
        """Copies through an open connection, which works even after the files were deleted."""
        await asyncio.to_thread(target.touch, PRIVATE)
        await self._reporter.execute("VACUUM INTO ?", (str(target),))

    async def _select(
        self, connection: aiosqlite.Connection, sql: str, parameters: Parameters
    ) -> list[Any]:
        self._require_sound()
        try:
            return list(await connection.execute_fetchall(sql, parameters))
        except sqlite3.DatabaseError as error:
            self._fail(error, writing=False)

    def _require_sound(self) -> None:
        if self.damage:
            raise StoreError("database_damaged")

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[None]:
        async with self._lock:
            lock = self._process_lock
            if not (lock.acquire(0) or await asyncio.to_thread(lock.acquire, _WAIT_SECONDS)):
                raise sqlite_error(sqlite3.SQLITE_BUSY, "another Pelman holds its lock")
            try:
                self.check_files()
                self._require_sound()
                yield
            finally:
                lock.release()
                self.cleaner.schedule()

    def _require_writable(self) -> None:
        self._require_sound()
        if self._closed:
            raise sqlite3.ProgrammingError("The database is closed")
        if self._failure == "database_locked" and self._commits.task:
            raise StoreError("database_locked")  # one write is enough to wait for a locked file

    def _fail(self, error: sqlite3.DatabaseError, *, writing: bool) -> NoReturn:
        if is_damage(error):
            self.mark_damaged(Damage.CORRUPT)
            raise StoreError("database_damaged") from error
        code = error_code(error)
        if code == sqlite3.SQLITE_ERROR or not isinstance(error, sqlite3.OperationalError):
            raise error  # a mistake in the SQL, so trying again would not help
        log.error("The database failed: %s", error)
        reason = _REASONS.get(code, "database_failed")
        if writing:
            self._failure = reason
        raise StoreError(reason) from error


async def _connect(path: Path, cache_kib: int) -> aiosqlite.Connection:
    file = await aiosqlite.connect(path, isolation_level=None, timeout=_WAIT_SECONDS)
    # With NORMAL, a power cut can lose hundreds of commits. macOS needs `fullfsync` as well.
    await file.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
        f" PRAGMA secure_delete = ON; PRAGMA cache_size = -{cache_kib};"
        " PRAGMA wal_autocheckpoint = 10000;"  # for when the cleaner comes too late
        " PRAGMA user_version"  # a first read, which opens the -wal file
    )
    return file


def _inode(file: str) -> int | None:
    try:
        return os.stat(file).st_ino  # noqa: PTH116
    except OSError:
        return None
