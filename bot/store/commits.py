"""Writes through one aiosqlite connection. Writes that wait together share one commit.

A commit returns only when the disk has it, which takes 20 ms on an SD card. With one commit for
each write, such a disk would allow only 50 moves a second.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from itertools import groupby
from typing import Any

import aiosqlite

from bot.store.schema import error_code, sqlite_error

Parameters = Sequence[object] | Mapping[str, object]
_Statement = Callable[[], Awaitable[Any]]


class Transaction:
    """The statements of one `async with` block. No other write runs between them.

    Read through it too, because `Database.read` does not see the earlier writes of its commit.
    """

    def __init__(self, file: aiosqlite.Connection) -> None:
        self._file = file
        self._history: list[tuple[_Statement, Any]] = []  # with what each gave
        self._fatal: Exception | None = None  # after some errors, SQLite undoes everything
        self.started, self.ended = asyncio.Event(), asyncio.Event()
        self.keep = False

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        await self.execute_fetchall(sql, parameters)

    async def execute_fetchall(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return list(await self._run(partial(self._file.execute_fetchall, sql, parameters)))

    async def executemany(self, sql: str, parameters: Iterable[Parameters]) -> None:
        async def statement() -> None:
            await self._file.executemany(sql, rows)

        if rows := list(parameters):
            await self._run(statement)

    async def take_turn(self) -> None:
        """Lets the block run, and undoes it unless it ends well.

        A block cannot run twice. So after a failed commit its statements are repeated, and are
        kept only if they give the same rows.
        """
        await self._file.execute_fetchall("SAVEPOINT block")
        for statement, rows in self._history:
            if await statement() != rows:
                raise sqlite_error(sqlite3.SQLITE_ABORT, "it depended on a write that failed")
        self.started.set()
        await self.ended.wait()
        if self._fatal:
            raise self._fatal
        if not self.keep:
            await self._file.execute_fetchall("ROLLBACK TO block")

    async def _run(self, statement: _Statement) -> Any:
        if self._fatal or self.ended.is_set():
            raise self._fatal or sqlite3.ProgrammingError("The transaction has ended")
        try:
            rows = await statement()
        except sqlite3.Error as error:
            self._fatal = None if self._file.in_transaction else error
            raise
        self._history.append((statement, rows))
        return rows


class _Write:
    """One statement, or one `block`, that is waiting for its commit."""

    def __init__(
        self, sql: str = "", parameters: Parameters = (), block: Transaction | None = None
    ) -> None:
        self.sql, self.parameters, self.block = sql, parameters, block
        self.rows: Iterable[Any] = ()
        self.error: Exception | None = None
        self.done = asyncio.Event()

    def group(self) -> object:
        """It is equal for writes that `executemany` can run in one call, as it can most moves."""
        return self.sql if self.sql.startswith("INSERT") and "RETURNING" not in self.sql else self

    async def committed(self) -> list[Any]:
        await self.done.wait()
        if self.error:
            raise self.error
        return list(self.rows)


class Commits:
    """Each commit is made inside `locked`, which may raise to refuse its writes."""

    def __init__(
        self, file: aiosqlite.Connection, locked: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._file = file
        self._locked = locked
        self._waiting: list[_Write] = []
        self.task: asyncio.Task[None] | None = None  # while there are writes

    async def write(self, sql: str, parameters: Parameters) -> list[Any]:
        return await self._add(_Write(sql, parameters)).committed()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        block = Transaction(self._file)
        write = self._add(_Write(block=block))
        try:
            await block.started.wait()
            if write.error:
                raise write.error
            yield block
            block.keep = True
        except Exception:
            block.ended.set()
            await write.committed()  # a refusal may depend on an earlier write of this commit
            raise
        finally:
            block.ended.set()
        await write.committed()

    def _add(self, write: _Write) -> _Write:
        self._waiting.append(write)
        # In a task of its own, so that no cancelled caller interrupts a commit.
        self.task = self.task or asyncio.create_task(self._work())
        return write

    async def _work(self) -> None:
        while self._waiting:
            writes = self._waiting  # more may join while it waits for the lock
            try:
                async with self._locked():
                    self._waiting = []
                    await self._commit(writes)
            except Exception as error:
                writes, self._waiting = [*writes, *self._waiting], []
                for write in writes:
                    write.error = error
            for write in writes:
                write.done.set()
                if write.block:
                    write.block.started.set()
        self.task = None

    async def _commit(self, writes: list[_Write]) -> None:
        try:
            if len(writes) == 1 and not writes[0].block:
                await self._run(writes[0])  # SQLite commits one statement by itself
            else:
                await self._commit_together(writes)
        except Exception as error:
            with suppress(sqlite3.Error):  # the next write will report it
                await self._file.rollback()
            for write in (each for each in writes if not each.error):
                if len(writes) == 1 or error_code(error) == sqlite3.SQLITE_BUSY:
                    write.error = error
                else:  # each gets a commit of its own, so that only the one at fault fails
                    await self._commit([write])

    async def _commit_together(self, writes: list[_Write]) -> None:
        await self._file.execute_fetchall("BEGIN IMMEDIATE")
        for _, group in groupby(writes, _Write.group):
            first, *others = alike = list(group)
            if others:
                await self._file.executemany(first.sql, [each.parameters for each in alike])
                continue
            try:
                await self._run(first)
            except Exception as error:
                first.error = error
                if first.block or not self._file.in_transaction:
                    raise
        await self._file.commit()

    async def _run(self, write: _Write) -> None:
        if write.block:
            await write.block.take_turn()
        else:
            write.rows = await self._file.execute_fetchall(write.sql, write.parameters)
