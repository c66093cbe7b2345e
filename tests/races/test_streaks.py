"""Streaks follow the server's days. Every time here is in UTC."""

import re
from datetime import UTC, datetime

import pytest

from tests.races.racer import Racer, daily
from tests.standings.seasons import offline_until, settings

pytestmark = pytest.mark.usefixtures("short_dailies")


async def online_until(club, moment):
    """Like `offline_until`, but as if the bot had stayed online. That is quicker than waiting."""
    await offline_until(club, moment)
    club.sql("DELETE FROM outages")


async def streak_at(club, moment, until=online_until):
    await until(club, moment)
    ada = await Racer(club, club.ada).run()
    assert ada.playing
    return int(re.search(r"(\d+)-day streak", (await ada.finish()).text)[1])


async def test_a_missed_day_ends_a_streak_and_stats_keeps_the_longest(club):
    days = ["2031-04-15 00:00", "2031-04-16 23:59", "2031-04-17 00:01"]
    assert [await streak_at(club, day) for day in days] == [1, 2, 3]
    await online_until(club, "2031-04-18 23:59")
    assert "**3** (longest 3)" in await club.say(club.ada, "stats")
    assert "🔥 3" in await club.say(club.bo, "leaderboard", by="daily")
    await online_until(club, "2031-04-19 00:01")
    stats = await club.say(club.ada, "stats")
    assert "**0** (longest 3)" in stats and "**3** daily deals at par" in stats
    assert "🔥" not in await club.say(club.bo, "leaderboard", by="daily")
    assert await streak_at(club, "2031-04-19 00:02") == 1


@pytest.mark.parametrize(
    ("moments", "streaks"),
    [
        # In London, 30 March has 23 hours and 26 October has 25.
        (["03-29 00:01", "03-30 22:59", "03-30 23:01"], [1, 2, 3]),
        (["03-29 23:59", "03-30 23:01"], [1, 1]),
        (["10-24 23:01", "10-26 23:59", "10-27 00:01"], [1, 2, 3]),
    ],
)
async def test_a_streak_follows_daylight_saving(club, moments, streaks):
    await settings(club, timezone="Europe/London")
    assert [await streak_at(club, f"2031-{moment}") for moment in moments] == streaks


async def test_a_date_that_a_change_of_zone_skips_breaks_no_streak(club):
    await settings(club, timezone="Pacific/Pago_Pago")
    assert await streak_at(club, "2031-04-16 10:30") == 1  # the 15th, 23:30
    await settings(club, timezone="Pacific/Kiritimati")  # the 17th, 00:30
    assert await streak_at(club, "2031-04-17 09:00") == 2
    assert await streak_at(club, "2031-04-17 10:01") == 3
    assert await streak_at(club, "2031-04-19 10:01") == 1


async def test_a_change_of_zone_gives_no_date_twice(club):
    await settings(club, timezone="Asia/Tokyo")
    assert await streak_at(club, "2031-04-15 16:00") == 1  # the 16th, 01:00
    await settings(club, timezone="America/Los_Angeles")  # the 15th, 09:00
    for moment in ("2031-04-15 16:30", "2031-04-17 06:59"):
        await online_until(club, moment)
        assert not (await Racer(club, club.ada).run()).playing
    assert await streak_at(club, "2031-04-18 06:59") == 2


async def test_a_board_finished_after_midnight_keeps_the_streak(club):
    await streak_at(club, "2031-04-15 12:00")
    await online_until(club, "2031-04-16 23:59")
    await Racer(club, club.ada).run()
    assert await streak_at(club, "2031-04-17 00:30") == 2
    assert "3-day streak" in (await daily(club, club.ada)).text


@pytest.mark.parametrize(
    ("down", "up", "streak"),
    [
        ("04-16 10:00", "04-16 10:55", 1),
        ("04-16 10:00", "04-16 11:05", 2),
        ("04-16 23:58", "04-17 00:02", 2),
        ("04-15 23:58", "04-16 00:02", 1),  # the day that they missed had only begun
    ],
)
async def test_a_day_with_the_bot_offline_for_an_hour_or_at_its_end_breaks_none(
    club, down, up, streak
):
    await streak_at(club, "2031-04-15 12:00")
    await online_until(club, f"2031-{down}")
    await offline_until(club, f"2031-{up}")
    target = datetime.fromisoformat("2031-04-17 00:30").replace(tzinfo=UTC)
    await club.wait((target - club.env.now()).total_seconds())
    assert f"**{streak - 1}** (longest 1)" in await club.say(club.ada, "stats")
    assert f"{streak}-day streak" in (await daily(club, club.ada)).text


async def test_days_offline_are_skipped_and_a_missed_day_after_them_is_not(club):
    await streak_at(club, "2031-04-15 12:00")
    assert await streak_at(club, "2031-04-25 00:30", offline_until) == 2
    await offline_until(club, "2031-04-27 00:30")
    await club.wait(24 * 3600)
    assert "1-day streak" in (await daily(club, club.ada)).text


async def test_a_lost_connection_counts_as_offline(club):
    await streak_at(club, "2031-04-15 23:00")
    # From inside the bot, because only there is the time of day that of the simulation.
    bot = club.env.bot

    async def disconnect_or_resume(message):
        bot.dispatch(message.content, 0)

    bot.add_listener(disconnect_or_resume, "on_message")
    await club.mod.send(club.channel, "shard_disconnect")
    await club.wait(26 * 3600)
    await club.mod.send(club.channel, "shard_resumed")
    assert "2-day streak" in (await daily(club, club.ada)).text


async def test_a_database_that_was_moved_counts_as_offline_since_its_last_game(club):
    await streak_at(club, "2031-04-15 12:00")
    club.path.with_name("pelman.db-online").unlink()
    assert await streak_at(club, "2031-04-20 12:00", offline_until) == 2
