import os
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.host.backup import back_up
from bot.host.problems import Problem
from bot.store.schema import UnusableDatabase, inspect, migrations, prepare
from tests.loopback import BotProcess, until
from tests.loopback.process import PELMAN
from tests.wire import stored


async def test_a_copy_made_in_play_restores_the_game_as_it_stood(solo, bot, pelman, tmp_path):
    await bot.start()
    await solo.deal()
    await solo.flip("A1")
    copy = tmp_path / "copies" / "monday.db"
    copy.parent.mkdir()
    status, _ = await pelman("backup", copy, DISCORD_TOKEN=None)
    assert status == 0
    assert list(copy.parent.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o777 == 0o600
    await solo.flip("A2")
    first_turn = solo.face_up
    await solo.flip("B1")
    await bot.kill()

    status, output = await pelman("restore", copy, DISCORD_TOKEN=None)
    assert status == 0
    [replaced] = tmp_path.glob("pelman.db-replaced-*")
    assert str(replaced) in output
    flips = "SELECT count(*) FROM actions WHERE action LIKE '%flip%'"
    assert stored.rows(replaced / "pelman.db", flips) == [(3,)]  # these were in its -wal file
    await bot.start()
    await solo.flip("A2")  # only the second card of a turn if A1 is open again
    assert solo.face_up == first_turn


@pytest.fixture
def database(tmp_path):
    prepare(tmp_path / "pelman.db")
    return tmp_path / "pelman.db"


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("pelman.db", "is the database itself"),
        ("pelman.db-wal", "is the database itself"),
        (".", "is a folder"),
        ("missing/copy.db", "Cannot write .*missing"),
    ],
)
def test_a_bad_target_is_refused(database, target, message):
    with pytest.raises(Problem, match=message):
        back_up(database, database.parent / target, replace=True)


def test_an_old_copy_is_replaced_only_on_request_and_only_by_a_sound_one(database, tmp_path):
    copy = tmp_path / "copy.db"
    copy.write_text("old")
    with pytest.raises(Problem, match="--replace"):
        back_up(database, copy)
    back_up(database, copy, replace=True)

    database.write_text("not a database " * 100)
    with pytest.raises(UnusableDatabase, match=r"pelman\.db is damaged"):
        back_up(database, copy, replace=True)
    assert inspect(copy) == len(migrations())


def test_a_missing_database_is_not_made(tmp_path):
    with pytest.raises(Problem, match="There is no database"):
        back_up(tmp_path / "pelman.db", tmp_path / "copy.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGKILL])
async def test_a_backup_that_is_stopped_leaves_nothing(server, database, tmp_path, number):
    with closing(sqlite3.connect(database)) as file:
        file.executescript(
            "CREATE TABLE ballast AS WITH RECURSIVE rows (n) AS"
            " (SELECT 1 UNION ALL SELECT n + 1 FROM rows LIMIT 1000000) SELECT n FROM rows"
        )
    (folder := tmp_path / "copies").mkdir()
    command = [PELMAN, "backup", folder / "copy.db"]
    async with BotProcess(server, tmp_path, command=command) as backup:
        backup.spawn()
        await until(lambda: any(folder.glob("*/*")), 30)
        os.kill(backup.pid, number)
        assert await backup.wait() != 0
    assert "Traceback" not in backup.output
    if number == signal.SIGKILL:  # nothing can clean up then, so a later backup does
        os.utime(next(folder.iterdir()), (0, 0))
        back_up(database, folder / "copy.db")
        (folder / "copy.db").unlink()
    assert not list(folder.iterdir())
