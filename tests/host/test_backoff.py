import sys
import time

import pytest

from bot.host.backoff import STEADY_SECONDS, Logins, Starts
from tests.loopback import BotProcess, until

DAY = 86_400


@pytest.fixture
def starts(tmp_path):
    starts = Starts(tmp_path / "pelman.db")
    starts.path.parent.mkdir()
    return starts


def fail(starts, times, now=0):
    for _ in range(times):
        starts.record(now)


def test_a_few_crashes_cost_nothing_and_then_the_wait_doubles(starts):
    waits = []
    for _ in range(13):
        starts.record(0)
        waits.append(starts.wait(0))
    assert waits == [0, 0, 0, 0, 5, 10, 20, 40, 80, 160, 320, 600, 600]
    assert starts.wait(590) == 10
    assert starts.wait(-DAY) == 600


@pytest.mark.parametrize("lifetime", [1, 85, STEADY_SECONDS - 1])
def test_a_restart_loop_leaves_most_of_the_days_logins(starts, lifetime):
    now = logins = 0
    while now < DAY:
        now += starts.wait(now)
        starts.record(now)
        now, logins = now + lifetime, logins + 1
    assert logins < 160


@pytest.mark.parametrize("shards", [1, 16, 100])
def test_discords_own_count_stops_a_loop_that_leaves_no_record(shards):
    now, remaining = 0, 1000
    while (now := now + 1 + Logins(1000, remaining, DAY - now).wait(shards)) < DAY:
        remaining -= shards
    assert 50 <= remaining < 250


def test_a_half_written_record_costs_no_wait(starts):
    starts.path.write_text("9")
    assert starts.wait(0) == 0


async def test_a_crash_is_counted_and_a_clean_stop_forgives(bot, starts):
    fail(starts, 4, time.time())
    await bot.start()
    await bot.kill()
    assert "waiting" not in bot.output
    assert starts.wait(float(starts.path.read_text().split()[1])) == 5

    fail(starts, 1, now=time.time() - 10)
    await bot.start()
    assert await bot.stop() == 0
    assert not starts.path.exists()


@pytest.mark.parametrize("cause", ["starts all failed", "only 30 more logins"])
async def test_it_waits_without_logging_in_and_can_still_be_stopped(server, bot, starts, cause):
    fail(starts, 12, time.time())
    if "logins" in cause:
        server.application.logins_left = 30
    bot.spawn()
    await until(lambda: cause in bot.output, 30)
    assert await bot.stop() == 0
    assert server.gateway.attempts == 0
    assert starts.wait(time.time()) > 0


async def test_a_steady_run_forgives(server, starts, tmp_path):
    fail(starts, 3)
    hasty = "from bot.host import running; running.STEADY_SECONDS = 0.1; import bot.__main__"
    async with BotProcess(server, tmp_path, command=[sys.executable, "-c", hasty, "run"]) as bot:
        await bot.start()
        await until(lambda: not starts.path.exists())
        assert bot.running
