"""What is deleted leaves no bytes in any of Pelman's files within a minute."""

import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.host import upgrade
from bot.host.backup import back_up
from bot.host.restore import restore
from bot.store import copies
from bot.store.schema import inspect, prepare
from tests.packs import lists
from tests.party.guests import Guests
from tests.records.deleting import forget, remove
from tests.releases.making import move_in
from tests.standings.history import won
from tests.wire import stored

RELEASES = Path(__file__).parents[1] / "releases"


def files_with(club, *wanted):
    """An id is looked for as text and as a number.

    Another process reads the files, because closing one here would release SQLite's locks.
    """
    forms = [str(each).encode() for each in wanted]
    forms += [each.to_bytes(8) for each in wanted if isinstance(each, int)]
    files = [file for file in club.path.parent.rglob("*") if file.is_file()]
    contents = {file.name: subprocess.check_output(["cat", file]) for file in files}
    return {name for name, data in contents.items() if any(form in data for form in forms)}


async def upgraded_from(club, version):
    """Starts the bot on a release's database, and returns the copy that the upgrade keeps."""
    move_in(club)
    await club.env.settle()
    await club.env.bot.close()
    shutil.copy(RELEASES / f"format-{version}.db", club.path)
    upgrade.make_ready(club.path, time.time())
    await club.restart(downtime=60)
    await club.wait(10)
    [copy] = copies.automatic(club.path)
    return copy


@pytest.mark.parametrize("delete", [forget, remove])
async def test_a_forgotten_member(club, tmp_path, delete):
    wren = club.member("Wrenna")
    await won(club, wren, club.bo)
    await club.restart()  # so that the bot's timers, and not the test's, see the next write
    assert files_with(club, wren.id, "Wrenna")
    await delete(club, wren)
    back_up(club.path, tmp_path / "backup.db")
    await club.wait(60)
    assert not files_with(club, wren.id, "Wrenna")
    assert files_with(club, club.bo.id) == {"pelman.db", "backup.db"}


@pytest.mark.parametrize("killed", [False, True])
async def test_an_old_copy_of_a_row_in_unused_space(club, killed):
    """SQLite leaves one now and then when it moves rows. Here it is made to."""
    wren = club.member("Wrenna")
    await won(club, wren, club.bo)
    with closing(sqlite3.connect(club.path)) as file:
        file.executescript(
            f"PRAGMA secure_delete = OFF; INSERT INTO used_puzzles VALUES ({wren.id}, 'Wrenna');"
            " DELETE FROM used_puzzles WHERE guild_id"
        )
    await club.restart()
    await forget(club, wren)
    if killed:
        club.env.bot.services.db.cleaner._cancel_timer()
        await club.restart()
        assert files_with(club, "Wrenna")
    await club.wait(60)
    assert not files_with(club, wren.id, "Wrenna")


async def test_forgetting_again_does_not_make_other_servers_wait_for_a_rebuild(club):
    await won(club, club.ada, club.bo)
    await club.restart()
    [(before,)] = club.sql("PRAGMA schema_version")  # each rebuild adds one
    for _ in range(3):
        await forget(club, club.ada)
        await club.wait(600)
    assert club.sql("PRAGMA schema_version") == [(before + 1,)]


@pytest.mark.parametrize("delete, earlier_answers", [(forget, 0), (forget, 1), (remove, 0)])
async def test_a_member_whose_answer_at_a_party_is_not_saved_yet(club, delete, earlier_answers):
    wren = club.member("Wrenna")
    await won(club, wren, club.bo)
    await club.restart()
    await lists.add(club)
    party = await Guests(club, partners=lists.SPANISH).start(pack="spanish", rounds=1)
    for _ in range(earlier_answers):
        await party.answer([wren, club.bo])
    await party.to_question()
    await party.tap(wren, party.right)
    await delete(club, wren)
    await party.play_out([club.bo, club.cy])
    await club.wait(60)
    assert not files_with(club, wren.id, "Wrenna")


async def test_a_long_read_only_delays_it(club):
    wren = club.member("Wrenna")
    await won(club, wren, club.bo)
    await club.restart()
    with closing(sqlite3.connect(club.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM members")
        await forget(club, wren)
        await club.wait(30)
        assert files_with(club, "Wrenna")
    await club.wait(10)
    assert not files_with(club, "Wrenna")


@pytest.mark.parametrize("version", [2, 8, 13])
async def test_a_member_in_the_copy_from_an_upgrade(club, version):
    copy = await upgraded_from(club, version)
    expires, others = copy.stat().st_mtime, "SELECT * FROM totals WHERE user_id != ?"
    kept = stored.rows(copy, others, club.bo.id)
    assert copy.name in files_with(club, club.bo.id)
    await remove(club, club.bo)
    await club.wait(60)
    assert not files_with(club, club.bo.id, "Zoë")
    assert (inspect(copy), copy.stat().st_mtime) == (version, expires)
    assert stored.rows(copy, others, club.bo.id) == kept != []


async def test_what_a_restore_replaced_loses_a_member_in_one_server_only(club, tmp_path_factory):
    wren, other = club.member("Wrenna"), club.env.create_guild().id
    for guild in (club.guild.id, other):
        await won(club, wren, club.bo, guild=guild)
    await club.env.bot.close()
    back_up(club.path, backup := tmp_path_factory.mktemp("backups") / "backup.db")
    replaced = restore(club.path, backup) / "pelman.db"
    await club.restart()
    await forget(club, wren)
    seats = "SELECT guild_id FROM seats JOIN games ON id = game_id WHERE user_id = ?"
    assert stored.rows(replaced, seats, wren.id) == [(other,)]
    await copies.erase_member(club.path, None, wren.id)
    assert b"Wrenna" not in replaced.read_bytes()


async def test_a_copy_that_is_damaged_is_named_and_does_not_stop_it(club, caplog):
    (copy := Path(f"{club.path}-rescued-1")).write_text("not a database " * 100)
    await won(club, club.ada, club.bo)
    await forget(club, club.ada)
    assert f"Delete {copy}" in caplog.text
    assert club.sql("SELECT name FROM members") == [("Bo",)]


async def test_a_cancelled_draft_and_a_removed_list(club):
    pairs = [(f"front{n}", f"zebra{n}") for n in range(900)]  # they need pages of their own
    preview = await lists.upload(club, "draft", pairs)
    assert files_with(club, "zebra899")
    await lists.press(club, preview, "Cancel")
    await club.wait(60)
    assert not files_with(club, "zebra")

    await lists.add(club, "animals", pairs)
    await lists.remove(club, "animals")
    await club.wait(60)
    assert not files_with(club, "zebra")


async def test_a_list_in_the_copy_from_an_upgrade(club):
    copy = await upgraded_from(club, 13)
    await lists.remove(club)
    await club.wait(60)
    assert not files_with(club, '["dog","perro"],["cat","gato"],["house","casa"]')
    assert stored.rows(copy, "SELECT 1 FROM met_pairs") == []


@pytest.mark.parametrize("version", [2, 8, 13])
async def test_a_deleted_server(club, version):
    await upgraded_from(club, version)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(downtime=30 * 86400)
    await club.wait(60)
    assert not files_with(club, club.guild.id, club.bo.id, "Zoë", "perro")


def test_an_upgrade_clears_what_an_earlier_version_left_in_free_pages(tmp_path):
    database = Path(shutil.copy(RELEASES / "format-13.db", tmp_path))
    with closing(sqlite3.connect(database)) as file:
        file.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA secure_delete = FAST;"
            f" INSERT INTO packs VALUES (1, 'old', '{'zebra' * 100_000}');"
            " DELETE FROM packs WHERE name = 'old'"
        )
    assert b"zebra" in database.read_bytes()
    upgrade.make_ready(database, time.time())
    for file in (database, *copies.automatic(database)):
        assert b"zebra" not in file.read_bytes()


async def test_a_copy_keeps_no_draft(tmp_path):
    prepare(database := tmp_path / "pelman.db")
    with closing(sqlite3.connect(database)) as file, file:
        file.execute("INSERT INTO pack_drafts (guild_id, name, created_at) VALUES (1, 'zebra', 0)")
    back_up(database, copy := Path(f"{database}-rescued-1"))
    await copies.erase_drafts(database)
    assert b"zebra" not in copy.read_bytes()
