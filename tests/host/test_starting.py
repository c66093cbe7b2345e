"""Starting while Discord, the network or SQLite is not as it should be."""

import sqlite3
from contextlib import closing

import pytest

from bot.host import database_file, doctor
from bot.settings import Settings
from bot.store import schema
from bot.store.schema import UnusableDatabase, prepare
from tests.loopback import BotProcess, until


async def test_refused_commands_are_sent_again_while_the_bot_is_online(server, solo, bot):
    for status in (400, 403):
        server.faults.fail("sync", status=status)
    await bot.start(commands=False)
    await until(lambda: "Discord has the new commands" in bot.output, 30)
    assert [request.status for request in server.log.find("sync")] == [400, 403, 200]
    assert bot.output.count("Cannot update the commands") == 2
    await solo.deal()
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("status", [503, 429])
async def test_earlier_commands_work_while_new_ones_cannot_be_sent(server, solo, bot, status):
    await bot.start()
    assert await bot.stop() == 0
    server.application.commands[0]["description"] = "From an earlier version"
    if status == 429:
        fault = server.faults.rate_limit("sync", retry_after=600)
    else:
        fault = server.faults.fail("sync", status=status, times=None)
    await bot.start()
    await until(lambda: fault.hits)
    await solo.deal()
    assert await bot.stop() == 0
    assert str(status) in bot.output
    assert "Traceback" not in bot.output


async def test_commands_are_sent_only_if_they_differ(server, solo, bot):
    async def syncs_at_a_start():
        server.log.clear()
        await bot.start()
        await until(lambda: server.log.find("commands", status=200))
        await solo.player.slash(solo.channel, "pelman rules").answered()
        await bot.stop()
        return len(server.log.find("sync"))

    assert await syncs_at_a_start() == 1
    assert await syncs_at_a_start() == 0
    del server.application.commands[0]["options"][0]["description_localizations"]["fr"]
    await bot.start()
    await until(lambda: server.log.find("sync"))


async def test_it_waits_for_the_network_and_for_discord(server, solo, bot):
    server.go_down()
    server.faults.fail("application", status=503, skip=1)  # the login, which follows the look-up
    bot.spawn()
    await until(lambda: f"Cannot reach 127.0.0.1:{server.port}" in bot.output, 30)
    await server.come_up()
    await until(lambda: server.gateway.identifies and server.application.commands, 30)
    await solo.deal()
    assert "answered with 503. Trying again" in bot.output
    assert "Traceback" not in bot.output


async def test_with_no_network_it_can_be_stopped_and_still_refuses_a_bad_file(server, bot):
    server.go_down()
    bot.spawn()
    await until(lambda: "Trying again" in bot.output, 30)
    assert await bot.stop() == 0
    bot.database.write_text("not a database " * 100)
    bot.spawn()
    assert await bot.wait() == 1


async def test_a_second_copy_with_the_same_token_is_named(server, solo, bot, tmp_path):
    async with BotProcess(server, tmp_path / "copy") as copy:
        copy.spawn()
        await bot.start(shards=2)
        await solo.player.slash(solo.channel, "pelman rules").answered()
        await until(lambda: "running with the same token" in bot.output + copy.output)


@pytest.mark.parametrize(
    "lock", ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"]
)
def test_a_locked_database_is_called_locked(tmp_path, monkeypatch, lock):
    monkeypatch.setattr(schema, "_WAIT_SECONDS", 0)
    prepare(path := tmp_path / "pelman.db")
    with closing(sqlite3.connect(path)) as other:
        other.executescript(lock)
        with pytest.raises(UnusableDatabase, match="is locked by another program"):
            prepare(path)


async def examine(path):
    findings = []
    await doctor.examine(Settings(database=path), findings.append)
    return findings


def pretend_sqlite(monkeypatch, version):
    monkeypatch.setattr(sqlite3, "sqlite_version", version)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))


async def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    pretend_sqlite(monkeypatch, "3.34.1")
    path = tmp_path / "pelman.db"
    for start in (database_file.check, prepare):
        with pytest.raises(UnusableDatabase, match=r"has SQLite 3\.34\.1.* needs 3\.35"):
            start(path)
    database, *_ = await examine(path)
    assert (database.verdict, "needs 3.35" in database.text) == ("FAIL", True)
    assert not path.exists()
