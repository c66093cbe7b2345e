"""Races and daily deals are exported, forgotten, removed and deleted like other results."""

import csv

import pytest

from tests.club import text_of
from tests.races.racer import Racer, daily, join, practise, start_race
from tests.records.deleting import forget, remove
from tests.standings.history import ask, press
from tests.standings.records import dump
from tests.standings.seasons import settings

DAY = 24 * 3600

pytestmark = pytest.mark.usefixtures("short_dailies")


async def everything(club):
    return await dump(club.env.bot.services.db)


@pytest.mark.parametrize("delete", [forget, remove])
async def test_a_deleted_player_leaves_no_trace_and_gets_no_second_attempt(club, delete):
    await daily(club, club.ada)
    await club.restart(downtime=DAY + 3600)
    await daily(club, club.ada)
    bo = await daily(club, club.bo, lose=1)
    race = await start_race(club, minutes=1)
    racing = await join(club, club.ada, race)
    await delete(club, club.ada)

    stored = str(await everything(club))
    assert str(club.ada.id) not in stored and "Ada" not in stored
    assert "` 1` **Former player**" in (await bo.run()).text and "` 2` **Bo**" in bo.text
    assert "can't play it again" in await club.say(club.ada, "daily")
    assert "can't play it again" in text_of(await press(club.ada, race(), "Play"))
    await racing.move()
    assert not racing.playing

    await club.wait(61)
    await club.restart(downtime=DAY + 3600)
    assert club.sql("SELECT user_id FROM attempts WHERE transcript NOT NULL") == [(club.bo.id,)]
    assert club.sql("SELECT user_id FROM attempts WHERE user_id NOT NULL") == [(club.bo.id,)]
    assert "1-day streak" in (await daily(club, club.ada)).text


async def test_another_account_with_the_same_alias_keeps_its_attempt(club, monkeypatch):
    monkeypatch.setattr("bot.game.seats._ALIASES", 1)
    await daily(club, club.bo)
    await club.restart(downtime=DAY)
    await daily(club, club.ada)
    await forget(club, club.ada)
    assert (await Racer(club, club.bo).run()).playing


async def test_the_export_has_a_sheet_of_races(club):
    await daily(club, club.member("=Di"), lose=2)
    race = await start_race(club, minutes=1)
    await (await join(club, club.ada, race)).take(1)
    await club.wait(61)
    [file] = (await ask(club, club.mod, "pelman-admin export")).attachments
    assert file.filename == "pelman-races.csv"
    text = club.env.backend.cdn.get(file.url).decode("utf-8-sig")
    day, raced = csv.DictReader(text.splitlines())
    assert (day["name"], day["kind"], day["daily_points"]) == ("'=Di", "daily", "8")
    assert int(day["turns"]) == int(day["par"]) + 2 and day["streak"] == "1"
    assert (raced["user_id"], raced["turns"], raced["pairs_taken"]) == (f"'{club.ada.id}", "", "1")


async def test_all_of_it_goes_30_days_after_the_bot_is_removed(club):
    await daily(club, club.ada)
    await practise(club, club.ada)
    await join(club, club.bo, await start_race(club, opponent=club.bo))
    await settings(club, announcements=f"<#{club.channel.id}>")
    for _ in range(2):
        await club.restart(downtime=DAY + 3600)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(downtime=31 * DAY)
    await club.wait(20 * 60)
    assert not {name for name, rows in (await everything(club)).items() if rows}
