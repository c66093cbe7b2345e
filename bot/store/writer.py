"""The thread that writes to the database. Writes that wait together share one commit.

A commit returns only when the disk has it, which takes 20 ms on an SD card. With one commit for
each write, such a disk would allow only 50 moves a second.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from bot.store.schema import error_code

Parameters = Sequence[object] | Mapping[str, object]
_Statement = Callable[[], sqlite3.Cursor]

# A transaction that ends after this time is the last of its commit, so that many long ones do not
# delay the first write.
_GATHER_SECONDS = 0.02
# A checkpoint holds up every write for several syncs, so a busy bot lets its -wal file grow ten
# times as long first. It counts as busy until it has waited this long for a write.
_QUIET_SECONDS = 0.1
_QUIET_PAGES, _BUSY_PAGES = 1000, 10_000


class _Job:
    """One statement, or one transaction, that is waiting for its commit."""

    def __init__(self, file: sqlite3.Connection) -> None:
        self.file = file
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.error: Exception | None = None

    def run(self) -> None:
        """Runs in the thread. If it raises, it has changed nothing."""
        raise NotImplementedError

    def repeat(self) -> bool:
        """Runs again after a failed commit. Returns whether it may now be committed."""
        self.run()
        return True

    def finish(self) -> None:
        _resolve(self.done, None)


class _Write(_Job):
    def __init__(self, file: sqlite3.Connection, sql: str, parameters: Parameters) -> None:
        super().__init__(file)
        self._sql, self._parameters = sql, parameters
        self.rows: list[Any] = []

    def run(self) -> None:
        self.rows = self.file.execute(self._sql, self._parameters).fetchall()


class Transaction(_Job):
    """The statements of one `async with` block. No other write runs between them.

    Read through it too, because `Database.read` does not see the earlier writes of its commit.
    """

    def __init__(self, file: sqlite3.Connection) -> None:
        super().__init__(file)
        self._loop = asyncio.get_running_loop()
        self._requests: SimpleQueue[tuple[_Statement, asyncio.Future[Any]] | None] = SimpleQueue()
        self._history: list[tuple[_Statement, list[Any]]] = []  # with the rows that each gave
        self._ended = self._keep = False
        self.started: asyncio.Future[None] = self._loop.create_future()

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        await self.execute_fetchall(sql, parameters)

    async def execute_fetchall(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return await self._request(partial(self.file.execute, sql, parameters))

    async def executemany(self, sql: str, parameters: Iterable[Parameters]) -> None:
        if rows := list(parameters):
            await self._request(partial(self.file.executemany, sql, rows))

    def end(self, *, keep: bool) -> None:
        self._ended, self._keep = True, keep
        self._requests.put(None)

    def run(self) -> None:
        self.file.execute("SAVEPOINT block")
        self._loop.call_soon_threadsafe(_resolve, self.started, None)
        while request := self._requests.get():
            statement, answer = request
            try:
                rows = statement().fetchall()
            except Exception as error:
                if not self.file.in_transaction:  # after some errors, SQLite undoes everything
                    self.error = error
                self._loop.call_soon_threadsafe(_resolve, answer, error)
                if self.error:
                    raise
            else:
                self._history.append((statement, rows.copy()))
                self._loop.call_soon_threadsafe(_resolve, answer, rows)
        self._release()

    def repeat(self) -> bool:
        """The block cannot run twice. But if it would get the same rows, it would do the same."""
        self.file.execute("SAVEPOINT block")
        same = all(statement().fetchall() == rows for statement, rows in self._history)
        self._release()
        return same

    def finish(self) -> None:
        _resolve(self.started, None)
        super().finish()

    async def _request(self, statement: _Statement) -> list[Any]:
        if self.error or self._ended:
            raise self.error or sqlite3.ProgrammingError("The transaction has ended")
        answer: asyncio.Future[list[Any] | Exception] = self._loop.create_future()
        self._requests.put((statement, answer))
        if isinstance(rows := await answer, Exception):
            raise rows
        return rows

    def _release(self) -> None:
        if not self._keep:
            self.file.execute("ROLLBACK TO block")
        self.file.execute("RELEASE block")


class Writer:
    """`check` runs in the thread before each commit's writes, and may raise to refuse them."""

    def __init__(self, file: sqlite3.Connection, check: Callable[[], None]) -> None:
        self._file = file
        self._check = check
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()  # None is the last, and stops it
        self._closing = False
        self._closed: asyncio.Future[None] = self._loop.create_future()
        self._committed: list[_Job] = []  # whose tasks have not been told yet
        self._checkpoint_pages = _QUIET_PAGES
        self.unfinished = 0
        Thread(target=self._work, name="database writer", daemon=True).start()

    async def write(self, sql: str, parameters: Parameters) -> list[Any]:
        self._add(job := _Write(self._file, sql, parameters))
        await job.done
        if job.error:
            raise job.error
        return job.rows

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        self._add(job := Transaction(self._file))
        try:
            await job.started
            if job.error:
                raise job.error
            yield job
        except BaseException as error:
            job.end(keep=False)
            if not isinstance(error, Exception):
                raise
            await job.done  # a refusal may depend on an earlier write of this commit
            if not job.error:
                raise
        else:
            job.end(keep=True)
            await job.done
        if job.error:
            raise job.error

    async def close(self) -> None:
        """Commits the writes that are waiting first."""
        if not self._closing:
            self._closing = True
            self._jobs.put(None)
        await asyncio.shield(self._closed)

    def _add(self, job: _Job) -> None:
        if self._closing:
            raise sqlite3.ProgrammingError("The database is closed")
        self.unfinished += 1
        self._jobs.put(job)

    def _finish(self, jobs: list[_Job]) -> None:
        self.unfinished -= len(jobs)
        for job in jobs:
            job.finish()

    def _work(self) -> None:
        while first := self._next_job():
            jobs = [first]
            try:
                self._check()
                self._commit(jobs)
            except Exception as error:
                self._recover(jobs, error)
            self._committed += jobs
        self._announce()
        self._file.close()
        self._loop.call_soon_threadsafe(_resolve, self._closed, None)

    def _next_job(self) -> _Job | None:
        if self._jobs.empty():
            self._announce()
        began = time.perf_counter()
        job = self._jobs.get()
        pages = _QUIET_PAGES if time.perf_counter() - began > _QUIET_SECONDS else _BUSY_PAGES
        if pages != self._checkpoint_pages:
            self._checkpoint_pages = pages
            with suppress(sqlite3.Error):  # the write itself will report it
                self._file.execute(f"PRAGMA wal_autocheckpoint = {pages}")
        return job

    def _announce(self) -> None:
        """Wakes the tasks of the last commit. Call it before anything that takes time.

        It is put off until then because those tasks keep the event loop busy, and meanwhile this
        thread would wait for the GIL several times in each statement.
        """
        if self._committed:
            self._loop.call_soon_threadsafe(self._finish, self._committed)
            self._committed = []

    def _commit(self, jobs: list[_Job]) -> None:
        """Runs the job in `jobs` and those that are waiting, which it adds to the list."""
        if isinstance(jobs[0], _Write) and self._jobs.empty():
            self._announce()
            jobs[0].run()  # SQLite commits a single statement by itself
            return
        self._file.execute("BEGIN IMMEDIATE")
        deadline = time.perf_counter() + _GATHER_SECONDS
        self._run(jobs[0])
        for job in self._waiting():
            jobs.append(job)
            self._run(job)
            if isinstance(job, Transaction) and time.perf_counter() > deadline:
                break
        self._announce()
        self._file.execute("COMMIT")

    def _run(self, job: _Job) -> None:
        if isinstance(job, Transaction):
            self._announce()
        try:
            job.run()
        except Exception as error:
            job.error = error
            if isinstance(job, Transaction) or not self._file.in_transaction:
                raise

    def _recover(self, jobs: list[_Job], error: Exception) -> None:
        """Gives each write of a failed commit its own, so that only the one at fault fails."""
        self._announce()
        self._roll_back()
        locked = error_code(error) == sqlite3.SQLITE_BUSY
        if locked:  # otherwise each would wait its full time for the same locked file
            jobs += self._waiting()
        alone = locked or len(jobs) == 1
        for job in jobs:
            job.error = job.error or (error if alone else self._commit_again(job, error))

    def _commit_again(self, job: _Job, first_error: Exception) -> Exception | None:
        try:
            self._file.execute("BEGIN IMMEDIATE")
            if not job.repeat():
                raise first_error
            self._file.execute("COMMIT")
        except Exception as error:
            self._roll_back()
            return error
        return None

    def _roll_back(self) -> None:
        with suppress(sqlite3.Error):  # the next write will report it
            self._file.rollback()

    def _waiting(self) -> Iterator[_Job]:
        for _ in range(self._jobs.qsize()):
            if not (job := self._jobs.get()):
                self._jobs.put(None)
                return
            yield job


def _resolve(future: asyncio.Future[Any], result: object) -> None:
    if not future.done():  # its task may have been cancelled
        future.set_result(result)
