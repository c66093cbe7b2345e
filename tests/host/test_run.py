"""`pelman run` as a process."""

import os
import re
import signal
import sys
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.discord_ui.permissions import USED
from tests.loopback import BotProcess, until


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_it_invites_plays_and_stops_cleanly(server, solo, bot, number):
    token = server.application.token
    bot.env |= {"DISCORD_TOKEN": None, "PELMAN_LOG_LEVEL": "debug"}
    (bot.directory / ".env").write_text(f'DISCORD_TOKEN = "Bot {token}"\r\n', "utf-16")
    await bot.start()
    await solo.deal()
    await solo.flip("A1")
    os.kill(bot.pid, number)
    assert await bot.wait() == 0

    link = parse_qs(urlsplit(re.search(r"https://\S+authorize\S+", bot.output)[0]).query)
    assert link["permissions"] == [str(USED.value)]
    assert link["client_id"] == [str(server.application.id)]
    assert not re.search(f"Traceback|WARNING|ERROR|{re.escape(token)}", bot.output)
    assert not bot.database.with_name("pelman.db-wal").exists()


async def test_it_stops_in_the_middle_of_starting(server, bot):
    hold = server.faults.hold("application", skip=1)  # the login, which follows the look-up
    bot.spawn()
    await hold.reached(30)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.output


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set.*Reset Token"),
        ({"DISCORD_TOKEN": "not.the.token"}, "Discord rejected DISCORD_TOKEN.*Reset Token"),
        ({"PELMAN_SHARD_COUNT": "0"}, "PELMAN_SHARD_COUNT should be"),
    ],
)
async def test_a_bad_start_is_one_line(pelman, env, message):
    status, output = await pelman("run", **env)
    assert status == 1
    assert re.fullmatch(f"{message}.*\n", output)


async def test_a_damaged_database_is_refused_and_left_alone(server, bot, pelman):
    bot.database.write_bytes(junk := b"not a database" * 100)
    status, output = await pelman("run")
    assert status == 1
    assert re.fullmatch(f"{bot.database} is damaged.*\n", output)
    assert bot.database.read_bytes() == junk
    assert server.gateway.attempts == 0


async def test_without_the_intent_it_starts_and_says_where_the_switch_is(server, bot):
    server.application.flags = 0
    await bot.start()
    assert f"applications/{server.application.id}/bot" in bot.output
    assert server.gateway.attempts == 1


async def test_an_intent_that_the_gateway_refuses_is_done_without(server, solo, bot):
    hold = server.faults.hold("application", skip=1)  # the login, which follows the look-up
    bot.spawn()
    await hold.reached(30)
    server.application.flags = 0
    hold.release()
    await until(lambda: server.gateway.identifies and server.application.commands, 30)
    await solo.deal()
    await solo.player.slash(solo.channel, "pelman flip", cards="a1").answered()
    await until(lambda: "A1" in solo.face_up)
    assert "Message Content intent is off" in bot.output


async def test_a_token_reset_in_play_ends_it_with_the_fix(server, bot):
    await bot.start()
    server.application.token = "a.new.token"
    server.gateway.drop()
    assert await bot.wait() == 1
    assert bot.output.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN")
    assert "Traceback" not in bot.output


async def test_a_second_process_may_not_take_a_shard_that_is_running(server, bot, pelman):
    bot.env |= {"PELMAN_SHARD_COUNT": "2", "PELMAN_SHARD_IDS": "1"}
    server.application.shards = 2
    await bot.start()
    status, output = await pelman("run", PELMAN_SHARD_COUNT=None, PELMAN_SHARD_IDS=None)
    assert status == 1
    assert re.fullmatch("Another Pelman is already running shard 1 .*\n", output)
    assert server.gateway.shards == [1]


LEAKS = """
import logging, os, threading, warnings
from bot.cli import app
from bot.host import running

def fail():
    raise RuntimeError(os.environ["DISCORD_TOKEN"])

async def leak(settings, **_):
    token = settings.token.get_secret_value()
    logging.getLogger("discord.http").warning("sent %r", {"Authorization": token})
    warnings.warn(token)
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()
    fail()

running.run = leak
app(["run"])
"""


async def test_the_token_reaches_no_log_warning_or_traceback(server, tmp_path):
    async with BotProcess(server, tmp_path, command=[sys.executable, "-c", LEAKS]) as bot:
        bot.spawn()
        assert await bot.wait() == 1
    assert server.application.token not in bot.output
    assert bot.output.count("[token]") == 4
