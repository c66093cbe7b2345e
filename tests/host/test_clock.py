"""The host's clock is wrong, and Discord's is right."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from aiohttp import web_response

from tests.host import wrong_clock
from tests.host.health import health_becomes
from tests.host.wrong_clock import set_ahead
from tests.loopback import BotProcess, until
from tests.wire import stored
from tests.wire.racing import WireRacer

DAY = 86400


class DiscordClock:
    """It starts at noon, so that no test meets a real midnight."""

    def __init__(self):
        real = datetime.now(UTC)
        self.ahead = real.replace(hour=12, minute=0) - real

    @property
    def now(self):
        return datetime.now(UTC) + self.ahead

    def set_host(self, bot, days_ahead):
        set_ahead(bot, self.ahead.total_seconds() + days_ahead * DAY)


@pytest.fixture
def discord_clock(monkeypatch):
    clock = DiscordClock()
    monkeypatch.setattr(
        web_response, "rfc822_formatted_time", lambda: format_datetime(clock.now, usegmt=True)
    )
    return clock


@pytest.fixture
async def bot(server, tmp_path, port):
    env = {"PELMAN_HEALTH_PORT": str(port)}
    async with BotProcess(server, tmp_path, env, command=wrong_clock.COMMAND) as bot:
        yield bot
        assert "Traceback" not in bot.output


async def open_daily(solo):
    return await WireRacer(solo.player).open(solo.player.slash(solo.channel, "pelman daily"))


async def test_a_jump_of_a_day_ends_no_daily_and_is_reported(
    server, solo, bot, port, discord_clock
):
    discord_clock.set_host(bot, 0)
    await bot.start()
    racer = await open_daily(solo)
    await racer.tap()
    await health_becomes(port, 200, "ok\n")

    discord_clock.set_host(bot, 1)
    server.world.add_guild()  # which makes the bot look for days that have ended
    await racer.tap()
    await health_becomes(port, 503, "clock: This machine's clock is 24 hours ahead of Discord's\n")
    await until(lambda: "clock is 24 hours ahead of Discord's" in bot.output)

    discord_clock.set_host(bot, 0)
    await until(lambda: "agrees with Discord's again" in bot.output)
    await health_becomes(port, 200, "ok\n")
    await racer.finish()
    assert "perfect" in racer.board.text
    today = discord_clock.now.date().isoformat()
    assert stored.rows(bot.database, "SELECT day, ended FROM races") == [(today, 0)]


async def test_a_streak_grows_on_a_machine_that_is_days_behind(solo, bot, discord_clock):
    discord_clock.set_host(bot, -5)
    await bot.start()
    await (await open_daily(solo)).finish()
    await until(lambda: "clock is 5 days behind Discord's" in bot.output)

    discord_clock.ahead += timedelta(days=1)  # and the host's clock stays where it is
    await solo.player.slash(solo.channel, "pelman rules").answered()
    racer = await open_daily(solo)
    await racer.finish()
    assert "2-day streak" in racer.board.text


async def test_a_start_a_year_ahead_keeps_months_and_ids_right(server, solo, bot, discord_clock):
    discord_clock.set_host(bot, 365)
    await bot.start()
    admin = server.person("Mo", "manage_guild")
    await admin.slash(solo.channel, "pelman-admin settings", seasons="monthly").answered()
    [(month_ends,)] = stored.rows(bot.database, "SELECT after FROM jobs WHERE after NOT NULL")
    assert month_ends.startswith(f"{discord_clock.now:%Y-%m}")

    [(highest_id,)] = stored.rows(bot.database, "SELECT max(seq) FROM sqlite_sequence")
    given_at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=highest_id / 100)
    assert abs(given_at - discord_clock.now) < timedelta(hours=1)
