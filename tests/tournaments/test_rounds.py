"""A tournament from `Begin` to the podium, with everyone playing."""

import re

import pytest

from bot.game.presets import PRESETS
from tests.club import control, controls_of, labels_of, text_of
from tests.tournaments.night import EDIT, NOTICE, PAUSE


async def test_three_rounds_run_by_themselves_and_end_with_a_podium(club, night):
    await night.begin(8)
    first = night.players[0]
    for number in (1, 2, 3):
        assert f"Round {number} of 3" in night.text
        assert "2 tables playing" in night.text
        called = [user.id for t in night.threads() for user in night.calls(t)[-1].mentions]
        assert sorted(called) == sorted(member.id for member in night.players)
        assert [len(night.calls(thread)) for thread in night.threads()] == [number, number]
        answer = await night.click(first, "table")
        assert night.thread_of(first).mention in text_of(answer)
        assert controls_of(answer.response)[0].url.endswith(f"/{night.thread_of(first).id}")

        await night.play_round()
        if number < 3:
            assert f"Round {number + 1} starts" in night.text
            summary = club.board(night.threads()[0])
            worth, following, *_ = summary.content.replace("*", "").splitlines()
            assert re.fullmatch(rf"Round {number}: P00\d\s\+1( · P00\d\s\+0.33){{3}}", worth)
            assert following == f"I’ll mention you for round {number + 1}."
            assert labels_of(summary) == ["Standings", "Replay", "Details"]
            assert f"round {number + 1}" in await night.press(first, "table")
            await club.wait(PAUSE)

    podium = night.message
    assert f"🥇 {first.mention} · **3**" in podium.content
    assert first.id in [user.id for user in podium.mentions]
    assert "1. P001 (3.00)" in podium.attachments[0].description
    assert club.picture(podium).startswith(b"\x89PNG")
    assert podium.id == club.channel.last_message.id
    assert club.channel.mention in club.board(night.threads()[0]).content
    assert sum((await night.standings()).values()) == pytest.approx(3 * 8 / 2, abs=0.04)
    assert "**P001** · 3 wins" in await club.say(first, "leaderboard", by="wins")


async def test_the_winners_of_a_round_meet_in_the_next(club, night):
    await night.begin(4, seats=2)
    winners = {min(night.seated(t), key=night.players.index) for t in night.threads()}
    await night.play_round()
    await club.wait(PAUSE)
    assert set(night.seated(night.threads()[0])) == winners


async def test_four_people_at_tables_of_two_meet_each_other_once(club, night):
    await night.begin(4, seats=2)
    tables = set()
    for _ in range(3):
        tables |= {frozenset(night.seated(thread)) for thread in night.playing()}
        await night.play_round()
        await club.wait(PAUSE)
    assert len(tables) == 6


async def test_the_standings_have_pages_and_show_the_readers_place(club, night):
    await night.begin(12, seats=6)
    assert "No table has finished" in await night.press(club.ada, "standings")
    await night.play_round()
    on_first_page = await night.standings()
    assert len(on_first_page) == 10
    assert all(name in night.text for name in on_first_page)

    last = next(each for each in night.players if each.name not in on_first_page)
    page = (await night.click(last, "standings")).response
    assert page.ephemeral
    assert f"**{last.name}** · 0.4 points 👈" in page.content
    assert "Page 2 of 2" in page.content
    assert f"⋯\n` 3` **{last.name}** · 0.4 points 👈" in await night.press(last, "page", page)


async def test_a_table_has_20_second_turns_no_host_and_no_vote(club, night):
    await night.begin_with_moderator()
    [thread] = night.threads()
    for member in night.seated(thread):
        assert "no vote to stop" in await club.say(member, "stop", thread)
        other = next(each for each in night.players if each != member)
        assert "has no host" in await club.say(member, "kick", thread, player=other)
    assert "/pelman stop" not in await club.say(club.mod, "rules", thread)
    mover = club.mover(thread)
    await club.wait(19 - EDIT)
    assert club.mover(thread) == mover
    await club.wait(1)
    assert club.mover(thread) != mover


async def test_a_latecomer_plays_from_the_next_round_but_not_in_the_last(club, night):
    await night.begin(4, rounds=2)
    offer = await night.click(club.ada, "table")
    assert "round 2" in await night.press(club.ada, "join", offer.response)
    earlier = await night.click(club.bo, "table")
    await night.play_round()
    await club.wait(PAUSE)
    assert sorted(len(night.seated(thread)) for thread in night.playing()) == [2, 3]
    assert night.thread_of(club.ada)
    assert control(night.message, "tournament_join") is None
    assert "too late" in await night.press(club.bo, "join", earlier.response)


async def test_its_tables_do_not_count_against_the_limit_of_five(club, night):
    await night.begin(4)
    for member in night.players:
        for number in range(5):
            channel = club.guild.create_text_channel(f"{member.name}-{number}")
            await club.say(member, "start", channel)
            assert club.boards(channel)


async def test_rematch_opens_the_same_sign_up_and_uses_the_same_threads(club, night):
    await night.begin(4, rounds=1, seats=2, minutes=5)
    await night.play_round()
    podium = night.message
    assert "Only a moderator" in await night.press(club.ada, "rematch", podium)
    await night.press(club.mod, "rematch", podium)
    for member in night.players:
        assert "You are in" in await night.press(member, "rematch", podium)
    await club.wait(EDIT)
    sign_up = night.messages()[-1]
    assert "1 round · about 4 min in all\nQuick · tables of 2" in sign_up.content
    await night.start(sign_up)
    assert len(night.playing()) == len(night.threads()) == 2


async def test_two_presses_of_begin_seat_one_round(club, night):
    await night.sign_up()
    async with club.together():
        await night.click(club.mod, "begin")
        await night.click(club.mod, "begin")
    await club.wait(NOTICE + EDIT)
    [thread] = night.threads()
    assert len(night.calls(thread)) == 1
    assert "Round 1 of 3" in night.calls(thread)[0].content


async def test_a_restart_between_rounds_goes_on_with_the_next(club, night):
    await night.begin(4, rounds=2)
    await night.play_round()
    await club.restart(downtime=600)
    assert "Round 2 starts" in night.text
    await club.wait(PAUSE)
    await night.play_round()
    assert (await night.standings())["P001"] == 2
    await club.restart()
    assert "Tournament result" in night.text


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_is_dealt_and_ends_when_time_runs_out(club, night, preset):
    await night.begin(4, rounds=1, minutes=2, preset=preset)
    [thread] = night.playing()
    assert club.dealt(thread)[0].turn_seconds == 20
    await club.wait(125)
    assert "Tournament result" in night.text
