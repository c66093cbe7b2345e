"""A move is judged, saved and shown in that order, also when a step is slow or fails."""

import asyncio

from bot.races.live.races import Races
from bot.store import games, messages
from bot.store.database import StoreError
from bot.tables.registry import Registry
from tests.play.test_taps import face_up, flips
from tests.races.racer import Racer


async def test_a_tap_on_the_last_round_turns_no_card_of_this_one(club):
    await club.deal(club.ada, board="buttons", pairs=4, rounds=2)
    for _ in range(4):
        await club.match()
    backend, late = club.env.backend, []
    [feed] = backend.subscribers
    backend.subscribers[:] = [lambda *event: late.append(event)]
    await club.tap(face_up(club)[0], club.ada)
    backend.subscribers[:] = [feed]
    await club.wait(7)
    assert "Round 2" in club.board().content
    for event in late:
        feed(*event)
    await club.env.settle()
    assert (flips(club), face_up(club)) == (4, [])


def slow_at_first(function):
    delays = [20]

    async def slow(*arguments):
        for _ in range(delays.pop() if delays else 0):
            await asyncio.sleep(0)
        return await function(*arguments)

    return slow


async def test_taps_keep_their_order_when_the_first_is_delayed(club, monkeypatch):
    await club.deal(club.ada, board="buttons")
    first, second = club.pair(matching=False)
    async with club.together():
        for label in (first, second):
            await club.tap(label, club.ada)
        monkeypatch.setattr(Registry, "at", slow_at_first(Registry.at))
    assert face_up(club) == [first, second]


async def test_taps_on_a_private_board_keep_their_order_too(club, monkeypatch):
    ada = await Racer(club, club.ada).run()
    async with club.together():
        await ada.tap("A1", "A2")
        monkeypatch.setattr(Races, "get", slow_at_first(Races.get))
    assert ada.text.index("**A1**") < ada.text.index("**A2**")


async def test_only_time_outs_in_a_row_cost_a_seat(club):
    await club.deal()
    slow = club.mover()
    for plays in (False, False, True, False, False):
        assert club.mover() is slow
        if plays:
            await club.miss()
        while club.mover() is slow:
            await club.wait(5)
        await club.miss()
    assert club.mover() is slow


async def test_a_move_that_was_not_saved_is_never_shown(club, monkeypatch):
    await club.deal(board="buttons")

    async def fail(*_):
        raise StoreError("database_failed")

    with monkeypatch.context() as patch:
        patch.setattr(games, "append", fail)
        await club.tap("A1")
    await club.say(club.cy, "board")
    assert (face_up(club), flips(club)) == ([], 0)


async def test_a_nonce_is_stored_before_its_message_is_posted(club, monkeypatch):
    save, posted_before = messages.save, {}

    def sent():
        return [r.json["nonce"] for r in club.env.http_requests if "nonce" in (r.json or {})]

    async def watched(db, key, ids):
        await save(db, key, ids)
        posted_before[str(ids.nonce)] = len(sent())

    monkeypatch.setattr(messages, "save", watched)
    await club.lobby()
    [nonce] = sent()
    assert posted_before[str(nonce)] == 0
