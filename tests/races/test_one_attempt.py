"""Nothing gives a second board, and nothing loses a flip."""

from tests.club import text_of
from tests.races.racer import Racer, flips, join, par, start_race
from tests.standings.history import press


def boards(club):
    return club.sql("SELECT count(*) FROM games")[0][0]


async def test_two_devices_that_ask_at_once_get_the_same_board(club):
    async with club.together():
        answers = [await club.ada.slash(club.channel, "pelman daily") for _ in range(2)]
    phone, laptop = (each.response.components for each in answers)
    assert phone == laptop and boards(club) == 1
    assert club.sql("SELECT count(*) FROM races") == [(1,)]


async def test_a_tap_on_one_device_continues_the_turn_begun_on_the_other(club):
    phone, laptop = await Racer(club, club.ada).run(), await Racer(club, club.ada).run()
    await phone.tap("A1")
    await laptop.tap("A2")
    assert laptop.face_up.keys() == {"A1", "A2"} and laptop.face_up["A1"] == phone.face_up["A1"]


async def test_a_tap_on_a_board_that_is_far_behind_only_brings_it_up_to_date(club):
    phone, laptop = await Racer(club, club.ada).run(), await Racer(club, club.ada).run()
    for _ in range(9):
        await phone.move()
    await laptop.tap("E4")
    assert flips(club) == 9 and laptop.text == phone.text
    await phone.finish()
    await laptop.move()
    assert laptop.text == phone.text


async def test_a_double_tap_turns_one_card_and_costs_no_turn(club):
    ada = await Racer(club, club.ada).run()
    for label in ("A1", "A2"):
        async with club.together():
            await ada.tap(label, label)
    assert flips(club) == 2 and ada.face_up.keys() == {"A1", "A2"}


async def test_taps_that_are_faster_than_the_board_all_count(club):
    ada = await Racer(club, club.ada).run()
    async with club.together():
        await ada.tap("A1", "A2", "A3", "A4", "A5")
    assert flips(club) == 5 and ada.face_up.keys() == {"A5"}


async def test_a_missed_pair_stays_up_and_the_board_outlives_its_token_and_a_restart(club):
    ada = await Racer(club, club.ada).run()
    while "❌" not in ada.text:
        await ada.move()
    missed = ada.text
    await club.wait(20 * 60)
    assert ada.text == missed == (await Racer(club, club.ada).run()).text
    await ada.move()
    await club.restart()
    await ada.finish()
    assert f"**{par(club)} turns**: par" in ada.text and boards(club) == 1


async def test_play_or_the_command_brings_back_a_dismissed_race_board(club):
    race = await start_race(club)
    bo = await join(club, club.bo, race)
    await bo.tap("A1")
    by_button, by_command = await join(club, club.bo, race), await Racer(club, club.bo).run("race")
    assert by_button.face_up == by_command.face_up == bo.face_up
    assert boards(club) == len(club.said()) == 1
    await bo.finish()
    assert "par" in text_of(await press(club.bo, race(), "Play")) and boards(club) == 1


async def test_a_board_holds_no_channel_and_ignores_typed_moves(club):
    await join(club, club.ada, await start_race(club))
    await club.ada.send(club.channel, "a1")
    assert flips(club) == 0
    await club.deal(pack="mini")
    await club.match()
    assert flips(club) == 1
