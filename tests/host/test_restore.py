"""`pelman restore`, and backups that are put in place by hand."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.host.backup import back_up
from bot.host.locks import claim_shards
from bot.host.problems import Problem
from bot.host.restore import restore
from bot.store.schema import UnusableDatabase, prepare
from tests.host.damage import overwrite_page
from tests.wire import stored


def change(path, sql):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(sql)


def names(path):
    return [name for (name,) in stored.rows(path, "SELECT name FROM members ORDER BY name")]


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "data" / "pelman.db"
    prepare(path)
    change(path, "INSERT INTO members (guild_id, user_id, name) VALUES (1, 1, 'Ann')")
    return path


@pytest.fixture
def backup(database, tmp_path):
    back_up(database, tmp_path / "backup.db")
    change(database, "INSERT INTO members (guild_id, user_id, name) VALUES (1, 2, 'Bo')")
    return tmp_path / "backup.db"


def test_a_restore_can_be_undone_with_what_it_kept(database, backup):
    before = backup.read_bytes()
    database.chmod(0o600)
    kept = restore(database, backup)
    assert (names(database), database.stat().st_mode & 0o777) == (["Ann"], 0o600)
    assert backup.read_bytes() == before
    assert restore(database, kept / "pelman.db") != kept
    assert names(database) == ["Ann", "Bo"]


def test_a_new_machine_has_nothing_to_replace(backup, tmp_path):
    assert restore(tmp_path / "new" / "pelman.db", backup) is None
    assert names(tmp_path / "new" / "pelman.db") == ["Ann"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "There is no file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("text " * 100), "is damaged.*another copy"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "is damaged"),
        (lambda path: overwrite_page(path, "members"), "is damaged"),
        (lambda path: change(path, "PRAGMA user_version = 999"), "from a newer Pelman"),
        (lambda path: change(path, "PRAGMA application_id = 1"), "another program's"),
    ],
)
def test_a_bad_copy_changes_nothing(database, backup, spoil, message):
    spoil(backup)
    with pytest.raises((Problem, UnusableDatabase), match=message):
        restore(database, backup)
    assert names(database) == ["Ann", "Bo"]


def test_it_is_refused_while_any_shard_runs(database, backup):
    with claim_shards(database, [3], 4), pytest.raises(Problem, match="Stop it first"):
        restore(database, backup)
    with pytest.raises(Problem, match="is the database itself"):
        restore(database, database)
    assert names(database) == ["Ann", "Bo"]


async def test_a_backup_copied_beside_an_old_wal_file_is_refused(solo, bot, pelman, tmp_path):
    await bot.start()
    back_up(bot.database, copy := tmp_path / "copy.db")
    await solo.deal()
    await bot.kill()
    shutil.copy(copy, bot.database)
    for command in ("run", "doctor"):
        status, output = await pelman(command)
        assert status == 1
        assert "pelman.db-wal beside it is from the earlier database" in output
    assert bot.database.read_bytes() == copy.read_bytes()


async def test_a_server_that_is_not_kept_leaves_no_row(club, tmp_path):
    await club.deal(pack="mini")
    await club.play_out()
    for command in ("daily", "race"):
        await club.say(club.ada, command)
    await club.say(club.mod, "tournament")
    back_up(club.path, backup := tmp_path / "backup.db")

    def tables_with_rows(path):
        tables = stored.rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in tables if stored.rows(path, f"SELECT 1 FROM {name}")}

    assert {"results", "attempts", "live_races", "tournaments"} <= tables_with_rows(backup)
    restore(other := tmp_path / "other.db", backup, keep=lambda guild_id: guild_id != club.guild.id)
    assert tables_with_rows(other) <= {"sqlite_sequence", "rebuild"}


async def test_own_shards_needs_the_shards_to_be_named(pelman, backup):
    status, output = await pelman("restore", backup, "--own-shards")
    assert status == 1
    assert "needs PELMAN_SHARD_IDS" in output
