"""A race's result is shown and stays right when Discord, the disk or a player gets in the way."""

import re
from datetime import UTC, datetime

import pytest

from bot.game import flow
from bot.races.store import attempts, outages
from bot.store import games
from bot.store.database import StoreError
from tests.club import labels_of, text_of, text_on
from tests.races.racer import Racer, daily, join, notified, start_race
from tests.standings.history import press
from tests.standings.seasons import offline_until, settings

short = pytest.mark.usefixtures("short_dailies")


async def won_by_ada(club, **options):
    race = await start_race(club, **options)
    await (await join(club, club.ada, race)).finish()
    return race


async def test_a_result_is_shown_although_the_progress_was_refused_at_every_try(club):
    race = await won_by_ada(club, minutes=20)
    await club.deny("view_channel")
    await club.wait(22 * 60)
    await club.deny()
    assert "wins the race" in race().content and len(club.said()) == 1


async def test_the_old_message_becomes_the_result_if_no_new_one_may_be_sent(club):
    race = await won_by_ada(club, minutes=1)
    old = race().id
    await club.deny("send_messages")
    await club.wait(61)
    assert race().id == old and "wins the race" in race().content


@pytest.mark.parametrize("label", ["Play", "End race"])
async def test_a_result_that_cannot_be_shown_is_logged_and_the_next_press_shows_it(
    club, caplog, label
):
    race = await won_by_ada(club, minutes=1)
    await club.deny("view_channel")
    await club.wait(17 * 60)
    assert re.search(r"race \d+ cannot be shown", caplog.text)
    assert club.sql("SELECT * FROM live_races") == []
    await club.deny()
    await club.restart()
    assert "wins the race" not in race().content
    await press(club.bo, race(), label)
    assert "wins the race" in race().content and "Rematch" in labels_of(race())


@pytest.mark.parametrize("length", [{"minutes": 5}, {"days": 7}])
async def test_a_deleted_message_comes_back_before_anyone_joins(club, length):
    race = await start_race(club, opponent=club.bo, **length)
    await club.wait(60)
    await club.mod.delete(race())
    [message] = club.said()
    assert "Play" in labels_of(message) and notified(club) == [club.bo.id]


async def test_a_play_that_the_database_does_not_know_loses_its_buttons(club):
    race = await start_race(club)
    for table in ("attempts", "live_races", "races"):  # as in a backup from before the race
        club.sql(f"DELETE FROM {table}")
    await club.restart()
    await press(club.bo, race(), "Play")
    [left] = club.said()
    assert labels_of(left) == [] and "no record of it" in left.content


async def test_nobody_enters_a_race_whose_result_has_just_become_final(club):
    race = await start_race(club)
    club.sql("UPDATE races SET ended = 1")
    await press(club.bo, race(), "Play")
    assert club.sql("SELECT user_id FROM attempts") == [(club.ada.id,)]
    assert club.sql("SELECT count(*) FROM games") == [(1,)]


@short
async def test_nobody_finishes_a_race_whose_result_has_just_become_final(club):
    ada = await Racer(club, club.ada).run()
    await ada.take(3)
    await ada.move()
    club.sql("UPDATE races SET ended = 1")
    await ada.move()
    assert club.sql("SELECT turns FROM attempts") == [(None,)]
    assert club.sql("SELECT * FROM scores") == []


@pytest.fixture
def disk(monkeypatch):
    """While `full` is in it, no row can be added, but one that exists can still be changed."""
    state = set()

    def needs_room(write):
        async def checked(*arguments):
            if "full" in state:
                raise StoreError("disk_full")
            return await write(*arguments)

        return checked

    for module, name in ((games, "append"), (outages, "require_room"), (attempts, "add")):
        monkeypatch.setattr(module, name, needs_room(getattr(module, name)))
    return state


@pytest.mark.parametrize("entering", [False, True])
async def test_a_full_disk_stops_the_clock(club, disk, entering):
    race = await start_race(club, minutes=3)
    ada = await join(club, club.ada, race)
    await club.wait(60)
    disk.add("full")
    refused = await (press(club.bo, race(), "Play") if entering else ada.tap("A1"))
    assert "disk is full" in text_of(refused)
    await club.wait(300)
    disk.clear()
    await club.wait(118)
    await ada.finish()
    assert "Play" in labels_of(race())
    await club.wait(33)
    assert "wins the race" in race().content


@short
async def test_a_day_that_ends_with_a_full_disk_breaks_no_streak(club, disk):
    await offline_until(club, "2031-04-15 23:50")
    await daily(club, club.ada)
    await club.wait(24 * 3600 + 8 * 60)
    disk.add("full")
    assert "disk is full" in await club.say(club.ada, "daily")
    await club.wait(180)
    disk.clear()
    await club.wait(31)
    assert "2-day streak" in (await daily(club, club.ada)).text


async def test_a_board_is_scored_as_it_stands_at_the_limit_of_turns(club, monkeypatch):
    monkeypatch.setattr(flow, "MOST_PRIVATE_TURNS", 12)
    duel = await start_race(club, opponent=club.bo, pairs=12)
    await (await join(club, club.ada, duel)).finish()
    bo = await join(club, club.bo, duel)
    await bo.finish()
    assert "A board ends after 12 turns" in bo.text and "Last pair" not in bo.text
    [(pairs, turns)] = club.sql("SELECT DISTINCT pairs, turns FROM attempts")
    assert turns is None and f"{pairs}/12" in duel().content and "duel is over" in duel().content


@short
@pytest.mark.parametrize(
    ("changed_at", "zones", "closes_at"),
    [
        ("04-16 00:05", ["UTC"], "04-16 01:00"),
        ("04-16 00:05", ["Asia/Tokyo"], "04-16 01:00"),
        ("04-15 12:00", ["Pacific/Kiritimati"], "04-16 01:00"),
        ("04-15 23:00", ["America/New_York", "UTC"], "04-16 05:00"),
    ],
)
async def test_a_change_of_zone_takes_no_time_from_an_open_board(
    club, changed_at, zones, closes_at
):
    await offline_until(club, "2031-04-15 11:00")
    ada, bo = await Racer(club, club.ada).run(), await Racer(club, club.bo).run()
    await offline_until(club, f"2031-{changed_at}")
    for zone in zones:
        await settings(club, timezone=zone)
    await ada.move()
    await club.wait(15 * 60)
    closing = datetime.fromisoformat(f"2031-{closes_at}").replace(tzinfo=UTC)
    await club.restart(downtime=(closing - club.env.now()).total_seconds() - 60)
    await (await ada.run()).finish()
    assert "Apr 15" in ada.text and "1-day streak" in ada.text
    await club.wait(61)
    await bo.tap("A1")
    assert "Time ran out" in bo.text
    await club.restart(downtime=24 * 3600)
    assert club.sql("SELECT ended FROM races") == [(1,)]


@short
@pytest.mark.parametrize(
    ("status", "code", "says"),
    [(400, 200000, "AutoMod"), (403, 50013, "let me post"), (503, 0, "did not answer")],
)
async def test_a_share_that_fails_says_why_and_can_be_tried_again(club, status, code, says):
    ada = await daily(club, club.ada)
    club.env.inject_error("POST", "/webhooks/*", status=status, code=code)
    [why] = (await press(club.ada, ada.message, "Share")).followups
    assert why.ephemeral and "not shared" in text_on(why) and says in text_on(why)
    await press(club.ada, ada.message, "Share")
    assert len(club.said()) == 1


@short
async def test_a_change_of_zone_takes_no_days_deal_from_those_who_have_yet_to_play(club):
    await offline_until(club, "2031-04-10 10:30")
    await daily(club, club.mod)
    for zone in ("Pacific/Kiritimati", "UTC"):
        await settings(club, timezone=zone)
    assert "Apr 11" in (await daily(club, club.mod)).text
    for day in ("Apr 10", "Apr 11"):
        assert day in (await daily(club, club.ada)).text
