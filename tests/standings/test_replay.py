"""The `Replay` button."""

import threading
from io import BytesIO

import pytest
from PIL import Image

from bot.game.actions import Stop
from bot.game.refusal import Refused
from bot.standings.live import last_round
from bot.standings.pictures.replay import draw_replay
from bot.store import games
from cogs.standings import replay
from tests.standings.records import ADA, BO, GUILD, Sitting


async def test_everyone_who_asks_gets_the_one_drawing_privately(club, monkeypatch):
    threads = []

    def draw(*arguments):
        threads.append(threading.current_thread().name)
        return draw_replay(*arguments)

    monkeypatch.setattr(replay, "draw_replay", draw)
    await club.deal(pack="mini")
    await club.play_out(misses=2)
    await club.restart()
    for member in (club.cy, club.ada):
        result = await club.press(member, "replay")
        message = result.followups[0] if result.followups else result.response
        assert message.ephemeral and message.attachments[0].description
        assert Image.open(BytesIO(club.picture(message))).n_frames >= 11
    assert threads == ["replay_0"]


async def test_it_is_the_last_round_played_and_never_of_a_game_in_play(db):
    table = await Sitting.begin(db, ADA, BO, rounds=3)
    await table.clear()
    await table.deal()
    await table.play("--")
    await table.clear()
    await table.deal()
    with pytest.raises(Refused):
        last_round(await games.load(db, table.id, GUILD))
    await table.do(Stop())
    views = last_round(await games.load(db, table.id, GUILD))
    assert [view.round for view in views] == [2] * 11


@pytest.mark.parametrize(("second", "room"), [("ada", 24), ("bo", 1)], ids=["twice", "full"])
async def test_a_press_too_many_is_refused_until_the_drawing_is_done(
    club, monkeypatch, second, room
):
    monkeypatch.setattr(replay, "_MOST_WAITING", room)
    await club.deal(pack="mini")
    await club.play_out()
    members = club.ada, getattr(club, second)
    async with club.together():
        taken, refused = [await club.press(member, "replay") for member in members]
    assert "Replays are being drawn" in refused.response.content and refused.response.ephemeral
    for result in taken, await club.press(members[1], "replay"):
        assert (result.followups or [result.response])[0].attachments[0].filename == "replay.gif"
