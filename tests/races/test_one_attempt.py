"""Nothing gives a second board, and nothing loses a flip."""

import pytest

from tests.club import control, text_of
from tests.races.racer import Racer, flips, join, par, start_race
from tests.standings.history import press


def boards(club):
    return club.sql("SELECT count(*) FROM games")[0][0]


def private_messages(club, member):
    return [each for each in club.channel.history(viewer=member) if each.flags.ephemeral]


async def test_two_devices_that_ask_at_once_get_the_same_board(club):
    async with club.together():
        for _ in range(2):
            await club.ada.slash(club.channel, "pelman daily")
    [board] = private_messages(club, club.ada)
    assert control(board, "race_card") and boards(club) == 1
    assert club.sql("SELECT count(*) FROM races") == [(1,)]


async def test_opening_the_board_again_deletes_the_earlier_one_and_continues_the_turn(club):
    ada = await Racer(club, club.ada).run()
    for label in ("A1", "A2", "B1"):
        await ada.tap(label)
        before = ada.face_up
        assert (await ada.run()).face_up == before
        assert [each.id for each in private_messages(club, club.ada)] == [ada.message.id]


async def test_a_tap_on_a_board_whose_token_has_expired_deletes_the_newer_one(club):
    phone = await Racer(club, club.ada).run()
    await club.wait(16 * 60)
    await (await Racer(club, club.ada).run()).tap("A1")
    await phone.tap("A2")
    assert phone.face_up.keys() == {"A1", "A2"}
    assert [each.id for each in private_messages(club, club.ada)] == [phone.message.id]


@pytest.mark.club(min_reveal_seconds=3)
async def test_the_last_pair_is_shown_before_the_result_even_after_a_double_tap(club):
    ada = await join(club, club.ada, await start_race(club))
    while "0 pairs left" not in ada.text:
        await ada.move()
        await club.wait(0 if "0 pairs left" in ada.text else 1)
    last = list(ada.face_up)
    await ada.tap(last[0])
    assert len(last) == 2 and list(ada.face_up) == last
    await club.wait(1)
    assert not ada.playing and "par" in ada.text


async def test_a_double_tap_turns_one_card_and_costs_no_turn(club):
    ada = await Racer(club, club.ada).run()
    for label in ("A1", "A2"):
        async with club.together():
            await ada.tap(label, label)
    assert flips(club) == 2 and ada.face_up.keys() == {"A1", "A2"}


async def test_taps_that_are_faster_than_the_board_all_count(club):
    ada = await Racer(club, club.ada).run()
    async with club.together():
        await ada.tap("A1", "A2", "A3", "A4", "B1")
    assert flips(club) == 5 and ada.face_up.keys() == {"B1"}


async def test_a_miss_turns_back_after_a_minute_and_the_board_outlives_its_token_and_a_restart(
    club,
):
    ada = await Racer(club, club.ada).run()
    while "❌" not in ada.text:
        await ada.move()
    ada.look()
    await club.wait(59)
    assert len(ada.face_up) == 2
    await club.wait(1)
    assert not ada.face_up and "❌" not in ada.text
    await club.wait(20 * 60)
    await club.restart()
    assert not (await ada.run()).face_up
    await ada.move()
    await club.restart()
    await ada.finish()
    assert f"**{par(club)} turns**: par" in ada.text and boards(club) == 1


async def test_play_or_the_command_brings_back_a_dismissed_race_board(club):
    race = await start_race(club)
    bo = await join(club, club.bo, race)
    await bo.tap("A1")
    opened = bo.face_up
    assert (await bo.press(race())).face_up == opened == (await bo.run("race")).face_up
    assert len(private_messages(club, club.bo)) == 1
    assert boards(club) == 2 and len(club.said()) == 1  # Ada has the other
    await bo.finish()
    assert "par" in text_of(await press(club.bo, race(), "Play")) and boards(club) == 2


async def test_a_board_holds_no_channel_and_ignores_typed_moves(club):
    await join(club, club.ada, await start_race(club))
    await club.ada.send(club.channel, "a1")
    assert flips(club) == 0
    await club.deal(pack="mini")
    await club.match()
    assert flips(club) == 1
