"""Restarts, outages, deletions and lost permissions."""

import pytest

from tests.club import text_of
from tests.packs import lists
from tests.party.guests import Guests


@pytest.fixture
async def party(club):
    party = await Guests(club).start(rounds=1)
    await party.answer([club.ada, club.bo, club.cy])
    return party


async def interrupt(club, how):
    if how == "restart":
        await club.restart(downtime=60)
    else:
        bot = club.env.bot

        async def dispatch(message):  # from inside the bot, where time is that of the simulation
            bot.dispatch(message.content, 0)

        bot.add_listener(dispatch, "on_message")
        for event in ("shard_disconnect", "shard_resumed"):
            await club.mod.send(club.channel, event)
        bot.remove_listener(dispatch, "on_message")
    await club.wait(0)


@pytest.mark.parametrize("how", ["restart", "outage"])
async def test_an_interrupted_question_counts_for_nobody(club, party, how):
    await party.to_question()
    await party.tap(club.ada, party.right)
    await interrupt(club, how)
    assert "does not count" in party.text
    assert await party.points(club.ada) == 2
    await party.play_out([club.ada, club.bo, club.cy])
    assert len(club.said()) == 1
    assert "**Ada** · 12 points" in party.text
    assert club.sql("SELECT DISTINCT results FROM scores") == [(1,)]


async def test_answers_that_were_saved_still_count_after_a_restart(club, party):
    await club.restart()
    await club.wait(0)
    assert "Here is the pair" in party.text
    assert await party.points(club.ada) == 2


async def test_after_a_long_stop_it_ends_as_it_stands(club, party):
    await club.restart(downtime=301)
    await club.wait(0)
    assert len(club.said()) == 1
    assert f"<@{club.ada.id}>** wins" in party.text
    assert "cut off" in party.text
    assert "is open" in await club.say(club.bo, "start")


async def test_a_deleted_board_comes_back_with_all_of_its_time(club, party):
    await party.to_question()
    await club.wait(3)
    await club.mod.delete(party.board)
    await club.wait(3.5)
    assert not party.hint
    await party.answer([club.ada])
    assert await party.points(club.ada) == 4


async def test_it_waits_while_its_board_cannot_be_shown(club, party):
    await club.deny("view_channel")
    await club.wait(120)
    await club.deny()
    await party.play_out([club.ada, club.bo, club.cy])
    assert "**Ada** · 14 points" in party.text


async def test_without_permission_it_ends_and_a_tap_shows_the_result(club, party):
    await club.deny("view_channel")
    await club.wait(30 * 60)
    assert not club.sql("SELECT 1 FROM live_parties")
    await club.press(club.bo, "party_score")
    assert "ended with no win" in party.text
    assert "wins the party" not in party.text
    assert club.sql("SELECT score FROM scores WHERE period = 'all'") == [(2,)] * 3


async def test_deleting_the_board_until_it_ends_gives_no_win(club, party):
    await party.to_question()
    while not party.over:
        await club.mod.delete(party.board)
        await club.wait(3.5)
    assert club.sql("SELECT score FROM scores WHERE period = 'all'") == [(2,)] * 3


async def test_a_deleted_channel_ends_it_with_its_points_and_no_win(club, party):
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert not club.sql("SELECT 1 FROM live_parties")
    assert club.sql("SELECT score FROM scores WHERE period = 'all'") == [(2,)] * 3


async def test_someone_who_is_forgotten_keeps_their_place_without_a_name(club, party):
    question = await club.ada.slash(club.channel, "pelman forget")
    await club.ada.click(question.response, custom_id="pelman:forget")
    await party.answer([club.bo, club.cy], [club.mod])
    assert "Ada" not in party.text
    await club.say(club.mod, "stop")
    assert "Ada" not in text_of(await club.press(club.bo, "party_standings"))
    assert club.sql("SELECT place, points FROM party_players WHERE user_id IS NULL") == [(3, 2)]
    for table in ("members", "scores", "party_players"):
        assert not club.sql(f"SELECT 1 FROM {table} WHERE user_id = ?", club.ada.id)


async def test_an_answer_just_before_forgetting_leaves_no_missed_word(club):
    pairs = lists.SPANISH[:6]
    await lists.add(club, pairs=pairs)
    party = await Guests(club, partners=pairs).start(club.mod, pack="spanish", rounds=1)
    await party.answer([club.ada, club.bo])
    await party.to_question()
    await party.tap(club.ada, party.wrong)
    question = await club.ada.slash(club.channel, "pelman forget")
    await club.ada.click(question.response, custom_id="pelman:forget")
    await party.answer([club.bo])
    assert club.sql("SELECT user_id FROM pack_players") == [(club.bo.id,)]
