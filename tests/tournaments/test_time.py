"""Each player at a tournament's table has their own share of its minutes."""

import re

from tests.club import text_of
from tests.tournaments.night import EDIT


async def one_table_of_two(club, night, minutes):
    """Returns its thread, the player to move and the other. The second table is finished."""
    await night.begin(4, seats=2, rounds=1, minutes=minutes)
    thread, other = night.playing()
    await night.play_table(other)
    first = club.mover(thread)
    return thread, first, *(set(night.seated(thread)) - {first})


def times(text):
    return dict(re.findall(r"(P00\d)[^P\n]*?[( ](\d+:\d\d)", text))


async def test_whoever_gets_ahead_and_then_moves_slowly_loses(club, night):
    thread, slow, quick = await one_table_of_two(club, night, minutes=2)
    assert "1:00 each" in night.calls(thread)[0].content
    for _ in range(3):
        await club.match(thread)
    for _ in range(3):
        await club.wait(18)
        await club.miss(thread)
        await club.miss(thread)
    assert times(club.board(thread).content) == {slow.name: "0:04", quick.name: "1:00"}
    await club.wait(4)
    assert f"{slow.name} has no time left" in club.board(thread).content
    await club.miss(thread)
    assert club.mover(thread) == quick
    await night.play_table(thread, quick)
    await club.wait(EDIT)
    scores = await night.standings()
    assert (scores[slow.name], scores[quick.name]) == (0, 1)
    assert "press **Join**" not in club.board(thread).content


async def test_a_turn_that_runs_out_is_taken_from_its_own_player(club, night):
    thread, first, second = await one_table_of_two(club, night, minutes=4)
    await club.wait(20 - EDIT + 5)
    await club.miss(thread)
    expected = {first.name: "1:40", second.name: "1:55"}
    assert times(club.board(thread).content) == expected
    assert times(text_of(await club.press(first, "more", thread))) == expected


async def test_when_all_time_is_used_the_table_is_scored_as_it_stands(club, night):
    thread, leader, _ = await one_table_of_two(club, night, minutes=2)
    for _ in range(4):
        await club.match(thread)
    await night.keep_playing(135)
    assert (await night.standings())[leader.name] == 1
    assert f"**{leader.name}** · 1 win" in await club.say(leader, "leaderboard", by="wins")


async def test_time_offline_or_without_a_board_costs_nobody_any(club, night):
    thread, first, second = await one_table_of_two(club, night, minutes=2)
    await club.wait(10 - EDIT)
    await club.miss(thread)
    await club.restart(downtime=3600)
    await club.deny("view_channel")
    await club.wait(300)
    await club.deny()
    await club.wait(5)
    await club.miss(thread)
    assert times(club.board(thread).content) == {first.name: "0:50", second.name: "0:55"}
