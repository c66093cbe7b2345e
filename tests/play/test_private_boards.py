"""A private board is reached only through its taps, so a lost answer or a restart can strand it."""

import asyncio

import pytest

from bot.discord_ui.context import Context
from bot.races.live.races import Races
from bot.store import tables
from tests.club import labels_of
from tests.races.racer import Racer, flips, join, start_race

unhurried = pytest.mark.club(min_reveal_seconds=3)
ANSWERS = "POST", "/interactions/*/callback"


def private_messages(club):
    return [each for each in club.channel.history(viewer=club.ada) if each.flags.ephemeral]


async def practice(club):
    return await Racer(club, club.ada).run("practice", pairs=4)


async def showing_the_last_pair(club):
    ada = await join(club, club.ada, await start_race(club))
    while "0 pairs left" not in ada.text:
        await club.wait(1)
        await ada.move()
    return ada


@unhurried
async def test_a_tap_shows_the_result_that_a_restart_interrupted(club):
    ada = await showing_the_last_pair(club)
    await club.restart()
    await ada.tap(next(iter(ada.face_up)))
    await club.wait(1)
    assert not ada.playing and "par" in ada.text


async def test_an_answer_that_is_lost_is_sent_again(club):
    club.env.inject_error(*ANSWERS, status=503)
    ada = await practice(club)
    assert ada.playing
    club.env.inject_error(*ANSWERS, status=503)
    await ada.tap("A1")
    assert ada.face_up.keys() == {"A1"}


@unhurried
async def test_a_result_that_is_lost_is_sent_again(club):
    ada = await showing_the_last_pair(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    await club.wait(1)
    assert not ada.playing and "par" in ada.text


@unhurried
async def test_the_last_tap_is_shown_although_the_answer_before_it_fails(club, monkeypatch):
    ada = await join(club, club.ada, await start_race(club))
    while "1 pair left" not in ada.text:
        await ada.move()
    await club.wait(2)
    first, second = (label for label in ada.labels[:-1] if label and label != "·")
    table = await club.env.bot.services.registry.get(club.sql("SELECT id FROM tables")[0][0])
    show_board, failing = Context.show_board, []

    async def slowly_failing(context, post, **how):
        failing[:] = failing or [context]
        if context not in failing:
            return await show_board(context, post, **how)
        while not table.finished:
            await asyncio.sleep(0)
        raise ConnectionResetError

    monkeypatch.setattr(Context, "show_board", slowly_failing)
    async with club.together():
        await ada.tap(first, second)
    await club.wait(3)
    assert not ada.playing and "par" in ada.text


@pytest.mark.parametrize("tap_first", [False, True])
async def test_a_tap_as_the_board_is_opened_again_leaves_one_board_that_shows_it(club, tap_first):
    ada = await Racer(club, club.ada).run()
    async with club.together():
        if tap_first:
            await ada.tap("A1")
        await club.ada.slash(club.channel, "pelman daily")
        if not tap_first:
            await ada.tap("A1")
    await club.wait(3)
    [ada.message] = private_messages(club)
    assert ada.face_up.keys() == {"A1"}


async def test_a_tap_on_a_board_that_is_deleted_as_it_loads_is_answered(club, monkeypatch):
    ada = await practice(club)
    await club.restart()
    load = tables.load

    async def deleted_first(db, key):
        await tables.remove(db, key.id)
        return await load(db, key)

    monkeypatch.setattr(tables, "load", deleted_first)
    await ada.tap("A1")
    assert not ada.playing and flips(club) == 0


async def test_a_slow_play_button_shows_thinking_and_then_the_board_in_its_place(club, monkeypatch):
    race = await start_race(club)
    get = Races.get

    async def slow_get(*arguments):
        await asyncio.sleep(2.5)
        return await get(*arguments)

    monkeypatch.setattr(Races, "get", slow_get)
    result = await club.bo.click(race(), label="Play")
    await club.wait(3)
    assert not result.followups and result.response.ephemeral
    assert "A1" in labels_of(result.response)


@unhurried
async def test_a_private_board_says_why_it_ignores_taps(club):
    ada = await practice(club)
    await ada.take(1)
    opened = next(label for label in ada.labels[:-1] if label and label != "·")
    taken = next(iter(ada.face_up))
    await ada.tap(opened, taken)
    assert "has already been taken" in ada.text
