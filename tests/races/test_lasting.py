"""Races that last for days, duels, and ending a race early."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.club import labels_of, text_of
from tests.races.racer import Racer, end_race, join, names, notified, played, start_race
from tests.records.deleting import forget, is_stored
from tests.standings.history import press

HOUR = 3600
DAY = 24 * HOUR


def over(race):
    return "Review" in labels_of(race())


def seconds_shown(club, race):
    return int(re.search(r"<t:(\d+)", race().content)[1]) - club.env.now().timestamp()


async def test_equal_turns_share_a_place_and_time_does_not_count(club):
    race = await start_race(club, days=1)
    await played(club, club.ada, race, lose=1)
    await played(club, club.bo, race)
    await club.wait(DAY - 600)
    await played(club, club.cy, race)
    assert not over(race)
    await club.wait(601)
    assert names(race().content) == [("🥇", "Bo"), ("🥇", "Cy"), ("🥉", "Ada")]
    assert "share the win" in race().content and not re.search(r"\d:\d\d", race().content)
    assert notified(club) == [club.bo.id, club.cy.id] and len(club.said()) == 1


async def test_an_idle_one_makes_no_write_and_no_request(club):
    race = await start_race(club, days=7)
    await (await join(club, club.ada, race)).take(1)
    await club.wait(120)
    assert "1/4" in race().content
    with closing(sqlite3.connect(club.path)) as db:

        def counts():
            return db.execute("PRAGMA data_version").fetchall(), len(club.env.http_requests)

        before = counts()
        await club.wait(DAY + HOUR)
        assert counts() == before


async def test_time_offline_is_added_each_time(club):
    race = await start_race(club, days=1)
    for left in (20, 16):
        await club.wait(4 * HOUR)
        await club.restart(downtime=3 * DAY)
        await club.wait(1)
        assert seconds_shown(club, race) == pytest.approx(left * HOUR, abs=60)
    await club.wait(16 * HOUR - 60)
    await played(club, club.bo, race)
    await club.wait(61)
    assert f"<@{club.bo.id}> wins" in race().content


async def test_a_restart_costs_no_time_and_adds_at_most_five_minutes(club):
    race = await start_race(club, days=1)
    await club.wait(4 * HOUR + 100)
    await club.restart(downtime=2 * DAY)
    await club.wait(1)
    assert -1 <= seconds_shown(club, race) - (20 * HOUR - 101) <= 301


async def test_its_message_moves_down_at_most_once_a_day_and_only_after_play(club):
    race = await start_race(club, days=7)
    first = race().id
    await played(club, club.ada, race)
    await club.wait(DAY + HOUR)
    await club.restart(downtime=HOUR)
    await club.wait(60)
    assert race().id == first
    await played(club, club.bo, race)
    await club.wait(60)
    moved = race().id
    await played(club, club.cy, race)
    await club.wait(60)
    assert first != moved == race().id and len(club.said()) == 1 and "**Cy**" in race().content


async def test_minutes_and_days_cannot_both_be_given(club):
    assert "not both" in await club.say(club.ada, "race", minutes=5, days=1)
    assert club.said() == []


async def test_a_duel_notifies_the_opponent_admits_only_those_two_and_ends_when_both_finish(club):
    duel = await start_race(club, opponent=club.bo)
    assert f"**Ada** challenges <@{club.bo.id}>" in duel().content
    assert notified(club) == [club.bo.id]
    assert seconds_shown(club, duel) == pytest.approx(2 * DAY, abs=1)
    assert "those two alone" in text_of(await press(club.cy, duel(), "Play"))
    await played(club, club.ada, duel)
    await club.wait(HOUR)
    assert not over(duel)

    bo = await (await Racer(club, club.bo).run("race")).finish(lose=1)
    assert names(bo.text) == [("🥇", "Ada"), ("🥈", "Bo")]
    assert f"<@{club.ada.id}> wins the duel" in duel().content and len(club.said()) == 1
    assert notified(club) == [club.bo.id, club.ada.id]
    assert club.sql("SELECT * FROM live_races") == club.sql("SELECT * FROM games") == []

    assert "those two alone" in text_of(await press(club.cy, duel(), "Rematch"))
    assert (await bo.press(duel(), "Rematch")).playing
    assert f"**Bo** challenges <@{club.ada.id}>" in club.said()[-1].content


async def test_the_command_starts_a_race_beside_other_peoples_duel(club):
    await start_race(club, opponent=club.bo, minutes=3)
    assert "Race" in (await Racer(club, club.cy).run("race")).text and len(club.said()) == 2


async def test_equal_turns_draw_a_duel(club):
    duel = await start_race(club, opponent=club.bo)
    for member in (club.ada, club.bo):
        await played(club, member, duel)
    assert "draw!" in duel().content
    assert "Duels won: **0** of 1" in await club.say(club.ada, "stats")


async def test_a_starter_who_has_played_cannot_withdraw_and_nobody_wins_unopposed(club):
    duel = await start_race(club, opponent=club.bo)
    await played(club, club.ada, duel, lose=9)
    assert "keeps their chance" in text_of(await press(club.ada, duel(), "End duel"))
    await end_race(club.mod, duel)
    assert club.said() == []
    assert "Duels" not in await club.say(club.ada, "stats")


async def test_not_finishing_dodges_no_loss(club):
    duel = await start_race(club, opponent=club.bo, minutes=1)
    await played(club, club.ada, duel)
    await (await join(club, club.bo, duel)).tap("A1")
    await club.wait(61)
    assert "wins the duel" in duel().content
    assert "Duels won: **0** of 1" in await club.say(club.bo, "stats")


async def test_an_opponent_must_be_another_person_who_can_see_the_channel(club):
    assert "another person" in await club.say(club.ada, "race", opponent=club.ada)
    hidden = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bo.id, 1, 0, hidden))
    await club.env.settle()
    assert "can't see this channel" in await club.say(club.ada, "race", opponent=club.bo)
    assert club.said() == []


async def test_an_opponent_who_asks_is_forgotten(club):
    await start_race(club, opponent=club.bo)
    await forget(club, club.bo)
    assert not await is_stored(club, club.bo) and club.said() == []


@pytest.mark.parametrize(("lost_by_open_board", "counts"), [(0, False), (9, True)])
async def test_deleting_the_channel_wins_no_duel_and_dodges_no_loss(
    club, lost_by_open_board, counts
):
    other, duel = club.guild.create_text_channel("other"), await start_race(club, opponent=club.bo)
    await played(club, club.ada, duel, lose=1)
    bo = await join(club, club.bo, duel)
    while "❌" not in bo.text:
        await bo.move()
    for label in list(bo.face_up) * lost_by_open_board:
        await bo.tap(label)
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(1)
    assert ("Duels won: **1**" in await club.say(club.ada, "stats", other)) == counts


async def test_the_quicker_player_wins_a_duel_of_minutes(club):
    duel = await start_race(club, opponent=club.bo, minutes=5)
    ada = await join(club, club.ada, duel)
    await ada.move()
    await club.wait(5)
    await ada.finish()
    await club.wait(60)
    await played(club, club.bo, duel)
    assert "Duels won: **1** of 1" in await club.say(club.bo, "stats")
    assert "Duels won: **0** of 1" in await club.say(club.ada, "stats")


async def test_a_duel_ends_when_the_player_that_it_waits_for_is_forgotten(club):
    duel = await start_race(club, opponent=club.bo)
    await (await join(club, club.ada, duel)).take(1)
    await played(club, club.bo, duel)
    await club.wait(60)
    await forget(club, club.ada)
    assert f"<@{club.bo.id}> wins the duel" in duel().content
