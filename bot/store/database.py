"""The connections to the database, and what their failures mean to a player."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.game.refusal import Refused
from bot.store.schema import error_code, is_damage, prepare

log = logging.getLogger(__name__)

Parameters = Sequence[object] | Mapping[str, object]
Transaction = aiosqlite.Connection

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

    Once the file is found to be damaged or deleted, every call raises `StoreError`. Otherwise a
    move could be accepted and then lost, or a table closed because of wrong data.
    """

    def __init__(
        self,
        writer: Transaction,
        reader: Transaction,
        reporter: Transaction,
        path: Path | None = None,
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._reporter = reporter
        # Tasks on one connection would share a transaction, so only one writes at a time.
        self._lock = asyncio.Lock()
        self._failure: str | None = None  # why the last write failed
        files = (path.resolve(), Path(f"{path.resolve()}-wal")) if path else ()
        self._inodes = {file: _inode(file) for file in files}
        self.damage: Damage | None = None

    @property
    def failing(self) -> bool:
        return self._failure is not None or self.damage is not None

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(prepare, path)
        writer, reader, reporter = [await _connect(path, kib) for kib in _CACHE_KIB]
        return cls(writer, reader, reporter, path)

    async def close(self) -> None:
        async with self._lock:
            for connection in (self._reporter, self._reader, self._writer):
                await connection.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Returns rows that a table is waiting for. Use it only for look-ups by key."""
        with self._as_store_error():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def report(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Returns rows that may take a while to find."""
        with self._as_store_error():
            return list(await self._reporter.execute_fetchall(sql, parameters))

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Commits one statement, and returns the rows of its `RETURNING`."""
        async with self._writing():
            return list(await self._writer.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commits all of the block or none. Every table waits for it, so keep it short."""
        async with self._writing():
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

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
        async with self._lock:
            await self._writer.execute("VACUUM INTO ?", (str(target),))

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        if self._failure == "database_locked" and self._lock.locked():
            # Otherwise each queued write would wait its full time for the same locked file.
            raise StoreError("database_locked")
        async with self._lock:
            self.check_files()
            try:
                with self._as_store_error():
                    yield
            except StoreError as error:
                self._failure = error.reason
                raise
            self._failure = None

    @contextmanager
    def _as_store_error(self) -> Iterator[None]:
        if self.damage:
            raise StoreError("database_damaged")
        try:
            yield
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                self.mark_damaged(Damage.CORRUPT)
                raise StoreError("database_damaged") from error
            code = error_code(error)
            if code == sqlite3.SQLITE_ERROR or not isinstance(error, sqlite3.OperationalError):
                raise  # a mistake in the SQL, so trying again would not help
            log.error("The database failed: %s", error)
            raise StoreError(_REASONS.get(code, "database_failed")) from error


async def _connect(path: Path, cache_kib: int) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=_WAIT_SECONDS)
    # In WAL mode NORMAL survives any crash of the process, without waiting for the disk each move.
    await connection.executescript(
        "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;"
        f" PRAGMA cache_size = -{cache_kib};"
        " PRAGMA user_version"  # a first read, which opens the -wal file
    )
    return connection


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None
