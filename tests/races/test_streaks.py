"""Streaks follow the server's days. Every time here is in UTC."""

import re

import pytest

from tests.races.racer import Racer, daily
from tests.standings.seasons import offline_until, settings

pytestmark = pytest.mark.usefixtures("short_dailies")


async def streak_at(club, moment):
    await offline_until(club, moment)
    ada = await Racer(club, club.ada).run()
    assert ada.playing
    return int(re.search(r"(\d+)-day streak", (await ada.finish()).text)[1])


async def test_a_missed_day_ends_a_streak_and_stats_keeps_the_longest(club):
    days = ["2031-04-15 00:00", "2031-04-16 23:59", "2031-04-17 00:01"]
    assert [await streak_at(club, day) for day in days] == [1, 2, 3]
    await offline_until(club, "2031-04-18 23:59")
    assert "**3** (longest 3)" in await club.say(club.ada, "stats")
    assert "🔥 3" in await club.say(club.bo, "leaderboard", by="daily")
    await offline_until(club, "2031-04-19 00:01")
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
        await offline_until(club, moment)
        assert not (await Racer(club, club.ada).run()).playing
    assert await streak_at(club, "2031-04-18 06:59") == 2


async def test_a_board_finished_after_midnight_keeps_the_streak(club):
    await streak_at(club, "2031-04-15 12:00")
    await offline_until(club, "2031-04-16 23:59")
    await Racer(club, club.ada).run()
    assert await streak_at(club, "2031-04-17 00:30") == 2
    assert "3-day streak" in (await daily(club, club.ada)).text
