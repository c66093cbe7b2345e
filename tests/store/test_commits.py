"""Writes that wait together share a commit, and each still succeeds or fails by itself."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from bot.game.refusal import Refused
from bot.store.database import Database, StoreError
from bot.store.schema import changing

ADD = "INSERT INTO notes (text) VALUES (?) RETURNING id"
# SQLite accepts this statement, and then refuses the whole commit.
ADD_ORPHAN = "INSERT INTO notes (text, parent) VALUES ('orphan', 999)"


@pytest.fixture(autouse=True)
async def notes(db):
    await db.write(
        "CREATE TABLE notes (id INTEGER PRIMARY KEY, text UNIQUE,"
        " parent REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"
    )


async def texts(db):
    return [text for (text,) in await db.read("SELECT text FROM notes ORDER BY id")]


async def together(db, *writes):
    """Returns the result or the error of each write. All wait for the same commit."""
    async with db.transaction():
        tasks = [asyncio.create_task(write) for write in writes]
        await asyncio.sleep(0)
    return await asyncio.gather(*tasks, return_exceptions=True)


async def add_in_block(db, *texts, then=None):
    async with db.transaction() as tx:
        ids = [await tx.execute_fetchall(ADD, (text,)) for text in texts]
        if then:
            raise then
    return ids


async def test_every_commit_waits_for_the_disk(db):
    assert await db.write("PRAGMA synchronous") == [(2,)]


async def test_waiting_writes_share_a_commit(db, tmp_path):
    log = Path(f"{tmp_path / 'records.db'}-wal")
    before = log.stat().st_size
    await db.write(ADD, ("alone",))
    one_commit = log.stat().st_size - before
    results = await together(db, *(db.write(ADD, (n,)) for n in range(20)), add_in_block(db, "x"))
    assert results == [*([(n + 2,)] for n in range(20)), [[(22,)]]]
    assert log.stat().st_size - before == 2 * one_commit


async def test_nothing_is_returned_or_read_before_its_commit(db):
    async def look():
        async with db.transaction() as tx:
            inside = await tx.execute_fetchall("SELECT text FROM notes")
            return inside, await texts(db), write.done(), refusal.done()

    async with db.transaction():
        write = asyncio.create_task(db.write(ADD, ("a",)))
        refusal = asyncio.create_task(add_in_block(db, then=Refused("stale")))
        looking = asyncio.create_task(look())
        await asyncio.sleep(0)
    assert await looking == ([("a",)], [], False, False)
    assert await texts(db) == ["a"]
    assert isinstance(refusal.exception(), Refused)


async def test_a_failed_write_leaves_the_others(db):
    results = await together(
        db,
        db.write(ADD, ("a",)),
        db.write("INSERT INTO notes (text) VALUES ('half'), ('a')"),
        add_in_block(db, "half", "a"),
        add_in_block(db, "refused", then=Refused("stale")),
        db.write(ADD, (2**64,)),
        add_in_block(db, "b"),
    )
    failed = [sqlite3.IntegrityError, sqlite3.IntegrityError, Refused, OverflowError]
    assert [type(result) for result in results] == [list, *failed, list]
    assert await texts(db) == ["a", "b"]


@pytest.mark.parametrize(("given", "failed"), [("abcd", []), ("abad", [2]), ("aaab", [1, 2])])
async def test_equal_statements_each_succeed_or_fail_by_themselves(db, given, failed):
    writes = (db.write("INSERT INTO notes (text) VALUES (?)", (text,)) for text in given)
    block, *results = await together(db, add_in_block(db, "x"), *writes)
    assert (block, [index for index, each in enumerate(results) if each != []]) == (
        [[(1,)]],
        failed,
    )
    assert await texts(db) == ["x", *dict.fromkeys(given)]


async def test_a_write_that_fails_the_commit_leaves_the_others(db):
    results = await together(db, add_in_block(db, "a"), db.write(ADD_ORPHAN), db.write(ADD, ("b",)))
    assert (results[0], type(results[1]), results[2]) == ([[(1,)]], sqlite3.IntegrityError, [(2,)])
    assert await texts(db) == ["a", "b"]


async def test_a_block_that_saw_a_lost_write_is_not_saved(db):
    results = await together(db, db.write(ADD_ORPHAN), add_in_block(db, "given the id 2"))
    assert all(isinstance(result, Exception) for result in results)
    assert await texts(db) == []


@pytest.mark.parametrize("in_block", [False, True])
async def test_a_write_that_does_not_fit_leaves_those_that_do(db, in_block):
    [(pages,)] = await db.read("PRAGMA page_count")
    await db.write(f"PRAGMA max_page_count = {pages}")
    large = "x" * 500_000
    results = await together(
        db,
        db.write(ADD, ("a",)),
        add_in_block(db, "b"),
        add_in_block(db, "half", large) if in_block else db.write(ADD, (large,)),
        db.write(ADD, ("c",)),
    )
    assert results[2].reason == "disk_full"
    assert await texts(db) == ["a", "b", "c"]


async def test_a_cancelled_block_is_undone_and_holds_nobody(db):
    inside = asyncio.Event()

    async def stuck():
        async with db.transaction() as tx:
            await tx.execute(ADD, ("half",))
            inside.set()
            await asyncio.Event().wait()

    running, waiting = asyncio.create_task(stuck()), asyncio.create_task(stuck())
    await inside.wait()
    waiting.cancel()
    running.cancel()
    await db.write(ADD, ("a",))
    assert await texts(db) == ["a"]


async def test_a_locked_file_refuses_every_waiting_write(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database._WAIT_SECONDS", 0.05)
    db = await Database.open(path := tmp_path / "records.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = db.write(ADD, ("a",)), add_in_block(db, "b"), db.write(ADD, ("c",))
        errors = await asyncio.gather(*writes, return_exceptions=True)
    assert {(type(error), error.reason) for error in errors} == {(StoreError, "database_locked")}
    await db.write(ADD, ("d",))
    assert (await texts(db), db.failing) == (["d"], False)
    await db.close()


async def test_closing_commits_what_is_waiting(db, tmp_path):
    other = await Database.open(tmp_path / "records.db")
    await asyncio.gather(other.write(ADD, ("a",)), add_in_block(other, "b"), other.close())
    assert await texts(db) == ["a", "b"]


async def test_a_cancelled_write_harms_no_other_of_its_commit(db):
    async with db.transaction():
        tasks = [asyncio.create_task(add_in_block(db, text)) for text in "abc"]
        tasks += [asyncio.create_task(db.write(ADD, (text,))) for text in "de"]
        await asyncio.sleep(0)
        for task in (tasks[1], tasks[3]):
            task.cancel()
    await asyncio.wait(tasks)
    assert {*await texts(db)} - {"d"} == {"a", "c", "e"}


async def test_a_busy_process_lets_another_in_after_each_commit(db, tmp_path):
    """Two connections lock each other out in the same way as two processes."""

    async def busy():
        for number in count():
            async with db.transaction() as tx:
                await tx.execute(ADD, (number,))
                await asyncio.sleep(0.02)  # as a slow disk does

    other = await Database.open(tmp_path / "records.db")
    writers = [asyncio.create_task(busy()) for _ in range(2)]
    try:
        ids = [(await other.write(ADD, (text,)))[0][0] for text in "abcdefghij"]
    finally:
        for task in writers:
            task.cancel()
        await other.close()
    assert len(ids) < ids[-1] <= 10 * len(ids)


async def test_a_process_that_hangs_in_its_turn_is_reported(db, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database._WAIT_SECONDS", 0.05)
    with changing(tmp_path / "records.db"):
        writes = db.write(ADD, ("a",)), add_in_block(db, "b")
        errors = await asyncio.gather(*writes, return_exceptions=True)
    assert [error.reason for error in errors] == ["database_locked"] * 2
    await db.write(ADD, ("c",))
    assert await texts(db) == ["c"]
