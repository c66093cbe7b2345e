"""Slow work is shared fairly between servers, and what members ask for is limited."""

import asyncio

from bot.live.work_queue import in_steps, in_thread
from bot.standings.messages import summary
from tests.club import control, text_of
from tests.records.deleting import forget


async def test_a_server_waits_for_one_step_of_another_however_much_that_one_asks():
    done = []

    async def long_work():
        return [step async for step in in_steps(1, (done.append("long") for _ in range(5)), 1)]

    await asyncio.gather(*(long_work() for _ in range(20)), in_thread(2, done.append, "short"))
    assert (done.index("short"), len(done)) == (1, 101)


async def finished_game(club):
    await club.deal(pack="mini")
    await club.play_out()
    return club.board()


async def test_details_plays_a_game_again_only_when_a_name_has_changed(club, monkeypatch):
    await finished_game(club)
    replays, play_back = [], summary.play_back
    monkeypatch.setattr(summary, "play_back", lambda game: replays.append(1) or play_back(game))
    for member in (club.ada, club.bo, club.ada):
        assert "**Bo**" in text_of(await club.press(member, "game_details"))
    assert len(replays) == 1
    await forget(club, club.bo)
    assert "**Bo**" not in text_of(await club.press(club.ada, "game_details"))


async def test_a_member_has_one_request_in_the_queue_of_any_kind(club):
    board = await finished_game(club)
    async with club.together():
        await club.ada.click(board, custom_id=control(board, "replay"))
        again = await club.ada.click(board, custom_id=control(board, "game_details"))
        stats = await club.ada.slash(club.channel, "pelman stats")
        other = await club.bo.click(board, custom_id=control(board, "game_details"))
    assert "still working" in text_of(again) and "still working" in text_of(stats)
    assert "**Bo**" in text_of(other)
    assert "### Ada" in await club.say(club.ada, "stats")
