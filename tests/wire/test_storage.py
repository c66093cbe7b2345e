"""The database is locked, full or partly unreadable."""

import errno
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bot.store.schema import prepare
from tests.host.playing import Solo
from tests.loopback import BotProcess
from tests.loopback.process import PELMAN
from tests.wire import stored
from tests.wire.sitting import SKIPPED_TURN, together, until


async def hinted(channel, text):
    await until(lambda: any(text in message.text for message in channel.bot_messages))


@pytest.mark.skips_time
async def test_a_locked_database_refuses_the_move_and_costs_no_turn(table):
    await table.deal(turn_seconds=SKIPPED_TURN)
    await table.skip(SKIPPED_TURN / 2)
    await table.pinged()
    with closing(sqlite3.connect(table.bot.database, isolation_level=None, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        table.type_move()
        await hinted(table.channel, "database is locked")
        await table.skip(SKIPPED_TURN / 2 + 1)
        assert "❌" not in table.board.text
    await table.skip(0)  # a write that was waiting for the lock must end first
    labels = await table.move()
    assert (table.flips, table.time_outs) == ([labels], 0)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
async def test_a_file_that_cannot_grow_refuses_the_move_and_keeps_the_game(table):
    await table.deal()
    first = await table.move()
    process, unlimited = psutil.Process(table.bot.pid), psutil.RLIM_INFINITY
    size = Path(f"{table.bot.database}-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (size, unlimited))
    mover = table.people[table.game.mover]
    assert "that wasn't saved" in await table.say("flip", mover, cards="b1")
    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    second = await table.move()
    assert table.flips == [first, second]


def on_a_small_disk(folder, *command):
    """`command` with 4 MB of its own mounted on `folder`, which no other process sees."""
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && exec "$@"'
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder, *command]


async def test_a_full_disk_refuses_the_move_and_keeps_the_game(server, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if not shutil.which("unshare") or subprocess.run(on_a_small_disk(disk, "true")).returncode:
        pytest.skip("needs a mount namespace")
    env, command = (
        {"PELMAN_DATABASE": str(disk / "pelman.db")},
        on_a_small_disk(disk, PELMAN, "run"),
    )
    async with BotProcess(server, tmp_path, env, command=command) as bot:
        await bot.start()
        solo = Solo(server)
        await solo.deal()
        ballast = Path(f"/proc/{bot.pid}/root{disk}/ballast")
        with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
            ballast.write_bytes(bytes(4 << 20))
        solo.player.type(solo.channel, "a1 a2")
        await hinted(solo.channel, "disk is full")
        assert not solo.face_up
        ballast.unlink()
        await solo.finish()
        assert "Traceback" not in bot.output


async def test_a_newer_database_is_refused_and_left_untouched(stopped_bot):
    prepare(stopped_bot.database)
    with closing(sqlite3.connect(stopped_bot.database)) as db:
        db.execute("PRAGMA user_version = 999")
    before = stopped_bot.database.read_bytes()
    stopped_bot.spawn()
    assert await stopped_bot.wait(60) == 1
    assert "from a newer Pelman" in stopped_bot.output
    assert stopped_bot.database.read_bytes() == before


def spoil(sql):
    async def scenario(table):
        def damage():
            with closing(sqlite3.connect(table.bot.database)) as db, db:
                db.execute(sql, (table.id,))

        await table.deal()
        await table.move()
        await table.crash(meanwhile=damage)
        assert "no table here" in await table.say("board")
        assert stored.rows(table.bot.database, "SELECT 1 FROM actions WHERE game_id = ?", table.id)
        await table.say("start")
        await table.sees("Deal")

    return scenario


async def sound(table):
    await table.deal()
    first = await table.move()
    await table.crash()
    second = await table.move()
    assert table.flips == [first, second]


@pytest.mark.crashes
async def test_an_unreadable_game_frees_its_channel_and_stops_no_other(server, bot):
    await together(
        server,
        bot,
        spoil("UPDATE actions SET action = 'nonsense' WHERE game_id = ? AND step = 2"),
        spoil('UPDATE actions SET action = \'["flip",0,"Z9",1]\' WHERE game_id = ? AND step = 2'),
        spoil("UPDATE games SET rules_version = 99 WHERE id = ?"),
        spoil("UPDATE games SET options = CAST(x'ff' AS TEXT) WHERE id = ?"),
        spoil("UPDATE messages SET to_delete = '{' WHERE owner_id = ?"),
        sound,
    )
    assert bot.output.count("cannot be read") == 5


async def test_a_database_on_a_read_only_mount_is_refused_with_the_fix(server, tmp_path):
    data = tmp_path / "data"
    prepare(data / "pelman.db")
    script = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    read_only = ("unshare", "--map-root-user", "--mount", "sh", "-c", script, data)
    if not shutil.which("unshare") or subprocess.run([*read_only, "true"]).returncode:
        pytest.skip("needs a mount namespace")
    env = {"PELMAN_DATABASE": str(data / "pelman.db")}
    async with BotProcess(server, tmp_path, env, command=(*read_only, PELMAN, "run")) as bot:
        bot.spawn()
        assert await bot.wait() == 1
        assert "without :ro" in bot.output
