"""The connections to the database, and what their failures mean to a player."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.game.refusal import Refused
from bot.store.schema import prepare

log = logging.getLogger(__name__)

Parameters = Sequence[object] | Mapping[str, object]
Transaction = aiosqlite.Connection

# Long enough for another process's write, and short enough to answer a player who is waiting.
_WAIT_SECONDS = 2

# For the writer, the reader and the reporter. Tables touch few pages, so a larger cache for the
# first two would only fill with finished games.
_CACHE_KIB = (512, 128, 2000)

_REASONS = {sqlite3.SQLITE_FULL: "disk_full", sqlite3.SQLITE_BUSY: "database_locked"}


class StoreError(Refused):
    """Nothing was saved, and trying again later may work."""


class Database:
    """One connection writes. Two others read, so that no report ever delays a table."""

    def __init__(self, writer: Transaction, reader: Transaction, reporter: Transaction) -> None:
        self._writer = writer
        self._reader = reader
        self._reporter = reporter
        # Tasks on one connection would share a transaction, so they take turns.
        self._turn = asyncio.Lock()
        self._failure: str | None = None  # why the last write failed

    @property
    def failing(self) -> bool:
        return self._failure is not None

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(prepare, path)
        return cls(*[await _connect(path, kib) for kib in _CACHE_KIB])

    async def close(self) -> None:
        async with self._turn:
            for connection in (self._reporter, self._reader, self._writer):
                await connection.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Rows for a table that is waiting: keep it to look-ups by key."""
        with _translated():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def report(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Rows that may take a while to find."""
        with _translated():
            return list(await self._reporter.execute_fetchall(sql, parameters))

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Commits one statement, and gives the rows of its `RETURNING`."""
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

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        if self._failure and self._turn.locked():
            # Each writer in a queue would wait out the same lock in turn.
            raise StoreError(self._failure)
        async with self._turn:
            try:
                with _translated():
                    yield
            except StoreError as error:
                self._failure = error.reason
                raise
            self._failure = None


async def _connect(path: Path, cache_kib: int) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=_WAIT_SECONDS)
    # In WAL mode NORMAL survives any crash of the process, without waiting for the disk each move.
    await connection.executescript(
        "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST"
    )
    await connection.execute(f"PRAGMA cache_size = -{cache_kib}")
    return connection


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        code = error.sqlite_errorcode & 0xFF
        if code == sqlite3.SQLITE_ERROR:  # a mistake in the SQL, which no retry will mend
            raise
        log.error("The database failed: %s", error)
        raise StoreError(_REASONS.get(code, "database_failed")) from error
