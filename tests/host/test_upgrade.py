"""The copy that is kept before the database is upgraded."""

import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.host import upgrade
from bot.host.locks import require_writable
from bot.host.problems import Problem
from bot.host.restore import restore
from bot.store import copies, schema
from bot.store.schema import DamagedDatabase, inspect, migrations
from tests.host.damage import overwrite_page
from tests.loopback import until
from tests.wire import stored

RELEASED = Path(__file__).parents[1] / "releases" / "format-8.db"
OLD_SERVER, ANA = 900_000_000_000_000_001, 900_000_000_000_000_011
ACTIONS = "SELECT * FROM actions"


@pytest.fixture
def database(server, stopped_bot):
    server.world.add_guild(guild_id=OLD_SERVER)
    shutil.copy(RELEASED, stopped_bot.database)
    require_writable(stopped_bot.database)
    return stopped_bot.database


async def test_a_start_keeps_a_copy_for_30_days(stopped_bot, database):
    bot, actions = stopped_bot, stored.rows(database, ACTIONS)
    database.chmod(0o644)

    async def start_after(days):
        for copy in copies.automatic(database):
            os.utime(copy, (time.time() - days * 86400,) * 2)
        await bot.start()

    await start_after(0)
    [copy] = copies.automatic(database)
    assert f"from format 8 to {len(migrations())}" in bot.output
    assert f"pelman restore {copy}" in bot.output
    assert (inspect(copy), inspect(database)) == (8, len(migrations()))
    assert (stored.rows(copy, ACTIONS), copy.stat().st_mode & 0o777) == (actions, 0o600)
    files = copies.beside(database, "", "-wal", "-shm")
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
    await bot.stop()

    await start_after(29)
    await bot.stop()
    assert (copies.automatic(database), bot.output.count("Upgraded")) == ([copy], 1)
    await start_after(31)
    await until(lambda: f"Deleted {copy}" in bot.output)
    assert not copies.automatic(database)


async def test_a_new_database_has_no_copy(stopped_bot):
    await stopped_bot.start()
    assert not copies.automatic(stopped_bot.database)


def test_with_no_room_nothing_is_upgraded(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=200_000))
    with pytest.raises(Problem, match=r"no room.* needs 1\.\d MB .* has 0\.2 MB free"):
        upgrade.make_ready(database, time.time())
    assert (database.read_bytes(), copies.automatic(database)) == (RELEASED.read_bytes(), [])


def test_a_damaged_database_gets_no_copy_and_no_upgrade(database):
    overwrite_page(database, "members")
    with pytest.raises(DamagedDatabase, match=f"{database} is damaged"):
        upgrade.make_ready(database, time.time())
    assert (inspect(database, every_page=False), copies.automatic(database)) == (8, [])


def test_nothing_is_upgraded_while_an_earlier_pelman_has_it_open(database, monkeypatch):
    monkeypatch.setattr(schema, "_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(database)) as earlier:
        earlier.executescript("PRAGMA journal_mode = WAL; SELECT * FROM members")
        with pytest.raises(schema.UnusableDatabase, match="such as an earlier Pelman"):
            upgrade.make_ready(database, time.time())
    assert inspect(database) == 8


async def test_forget_keeps_a_copy_too_but_without_that_person(database, pelman):
    status, _ = await pelman("forget", str(ANA))
    [copy] = copies.automatic(database)
    assert (status, inspect(copy)) == (0, 8)
    assert ANA.to_bytes(8) not in copy.read_bytes() + database.read_bytes()


@pytest.mark.parametrize("version", [2, 8, 13])
async def test_the_logs_advice_gives_back_the_file_of_any_release(database, pelman, version):
    released = RELEASED.with_name(f"format-{version}.db")
    shutil.copy(released, database)
    advice = upgrade.make_ready(database, time.time())
    command = re.search("`pelman (restore .+)` with this version", advice)[1]
    assert (await pelman(*shlex.split(command)))[0] == 0

    def contents(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as file:
            return sorted(file.iterdump())

    assert not copies.beside(database, "-wal", "-shm")
    assert (inspect(database), contents(database)) == (version, contents(released))


def kill_during(database, step):
    """Upgrades it in a process that ends without warning once `step` has written a part."""
    code = (
        "import os, pathlib, sys; from bot.host import upgrade; from bot.store import schema\n"
        f"{step}\nupgrade.make_ready(pathlib.Path(sys.argv[1]), 0)"
    )
    assert subprocess.run([sys.executable, "-c", code, database], check=False).returncode == 9


IN_THE_COPY = "os.utime = lambda *_: os._exit(9)"
IN_THE_REWRITE = """def rewrite(database, _):
    (file := schema.connect(database)).executescript(
        "PRAGMA cache_size = 1; BEGIN; DELETE FROM actions; DELETE FROM members;"
        " INSERT INTO packs VALUES (1, 'large', zeroblob(1000000))"
    )
    os._exit(9)
upgrade._rewrite = rewrite"""


@pytest.mark.parametrize("step", [IN_THE_COPY, IN_THE_REWRITE], ids=["copy", "rewrite"])
def test_the_start_after_a_kill_finishes_the_upgrade_and_leaves_one_copy(database, step):
    steps = "SELECT game_id, step FROM actions"
    actions = stored.rows(database, steps)
    kill_during(database, step)
    upgrade.make_ready(database, time.time())
    assert (inspect(database), stored.rows(database, steps)) == (len(migrations()), actions)
    assert len(copies.automatic(database)) == 1 and not [*database.parent.rglob("copy.db")]


def test_what_a_killed_upgrade_left_does_not_damage_a_restored_file(database, tmp_path):
    backup = Path(shutil.copy(RELEASED.with_name("format-13.db"), tmp_path))
    kill_during(database, IN_THE_REWRITE)
    replaced = restore(database, backup) / database.name
    assert stored.rows(database, ACTIONS) == stored.rows(backup, ACTIONS)
    assert (inspect(database), inspect(replaced)) == (13, 8)
