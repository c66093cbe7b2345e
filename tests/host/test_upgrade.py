"""The copy that is kept before the database is upgraded."""

import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.host import upgrade
from bot.host.locks import require_writable
from bot.host.problems import Problem
from bot.store.schema import DamagedDatabase, inspect, migrations
from tests.host.damage import overwrite_page
from tests.loopback import until
from tests.wire import stored

RELEASED = Path(__file__).parents[1] / "releases" / "format-8.db"
ACTIONS = "SELECT * FROM actions"


@pytest.fixture
def database(stopped_bot):
    shutil.copy(RELEASED, stopped_bot.database)
    require_writable(stopped_bot.database)
    return stopped_bot.database


async def test_a_start_keeps_a_copy_for_30_days(stopped_bot, database):
    bot, actions = stopped_bot, stored.rows(database, ACTIONS)
    database.chmod(0o600)

    async def start_after(days):
        for copy in upgrade.copies(database):
            os.utime(copy, (time.time() - days * 86400,) * 2)
        await bot.start()

    await start_after(0)
    [copy] = upgrade.copies(database)
    assert f"from format 8 to {len(migrations())}" in bot.output
    assert f"pelman restore {copy}" in bot.output
    assert (inspect(copy), inspect(database)) == (8, len(migrations()))
    assert (stored.rows(copy, ACTIONS), copy.stat().st_mode & 0o777) == (actions, 0o600)
    await bot.stop()

    await start_after(29)
    await bot.stop()
    assert (upgrade.copies(database), bot.output.count("Upgraded")) == ([copy], 1)
    await start_after(31)
    await until(lambda: f"Deleted {copy}" in bot.output)
    assert not upgrade.copies(database)


async def test_a_new_database_has_no_copy(stopped_bot):
    await stopped_bot.start()
    assert not upgrade.copies(stopped_bot.database)


def test_with_no_room_nothing_is_upgraded(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=200_000))
    with pytest.raises(Problem, match=r"no room.* needs 1\.\d MB .* has 0\.2 MB free"):
        upgrade.make_ready(database, time.time())
    assert (database.read_bytes(), upgrade.copies(database)) == (RELEASED.read_bytes(), [])


def test_a_damaged_database_gets_no_copy_and_no_upgrade(database):
    overwrite_page(database, "members")
    with pytest.raises(DamagedDatabase, match=f"{database} is damaged"):
        upgrade.make_ready(database, time.time())
    assert (inspect(database, every_page=False), upgrade.copies(database)) == (8, [])


async def test_forget_keeps_a_copy_too_and_says_that_it_is_not_changed(database, pelman):
    status, output = await pelman("forget", "1")
    [copy] = upgrade.copies(database)
    assert (status, inspect(copy)) == (0, 8)
    assert f"The copy {copy} is not changed" in output
