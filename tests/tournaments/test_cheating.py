"""Ways in which a moderator might win by their powers, and does not."""

import pytest

from tests.records.deleting import forget, remove
from tests.tournaments.night import EDIT


async def test_being_forgotten_first_does_not_let_a_moderator_remove_a_rival_and_play_on(
    night, club
):
    await night.begin_with_moderator(3, seats=2, rounds=3)
    rival = next(each for each in night.seated(night.thread_of(club.mod)) if each != club.mod)
    await night.play_round()
    await forget(club, club.mod)
    await night.remove(rival)
    assert "cannot rejoin" in await night.press(club.mod, "join")


@pytest.mark.parametrize("joins_first", [True, False])
async def test_a_moderator_who_acts_before_being_seated_cannot_play(night, club, joins_first):
    await night.begin(4, seats=2, rounds=3)
    if joins_first:
        await night.press(club.mod, "join")
    await night.remove(night.players[0])
    await forget(club, club.mod)
    assert "cannot rejoin" in await night.press(club.mod, "join")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_game_goes_on_in_a_new_thread_when_its_leader_deletes_theirs(night, club, restart):
    await night.begin_with_moderator(3, seats=4, rounds=1)
    thread = night.thread_of(club.mod)
    while club.mover(thread) != club.mod:
        await club.miss(thread)
    await club.match(thread)
    cards = club.cards(thread)
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    if restart:
        await club.restart()
    await club.wait(15)
    [new] = night.playing()
    assert (club.cards(new), club.mover(new)) == (cards, club.mod)
    assert "Mo **1**" in club.board(new).content
    await club.miss(new)
    winner = club.mover(new)
    while night.is_playing(new):
        await club.match(new)
    await club.wait(20 + EDIT)
    assert f"🥇 {winner.mention}" in night.text


async def test_a_moderator_who_removes_a_rival_in_the_sign_up_cannot_forget_and_join(night, club):
    await night.sign_up(5)
    await night.remove(night.players[0])
    await forget(club, club.mod)
    await club.restart()
    assert "cannot rejoin" in await night.press(club.mod, "join")
    assert "**Someone** removed P001" in night.text


async def test_removing_the_winner_afterwards_is_shown_in_the_standings(night, club):
    await night.begin(4, rounds=1)
    await night.play_round()
    await club.wait(20)
    await remove(club, night.players[0])
    assert (await night.press(club.ada, "standings")).endswith("🛡️ **Mo** removed 1 player")


async def test_a_tables_result_names_who_stopped_it(night, club):
    await night.begin(4, rounds=2)
    [thread] = night.playing()
    await club.say(club.mod, "stop", thread)
    await club.wait(EDIT)
    assert club.board(thread).content.endswith("🛡️ **Mo** stopped the game")
