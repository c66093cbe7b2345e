"""The `Replay` button."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from bot.discord_ui.server_style import ServerStyle
from bot.game.actions import Stop
from bot.game.refusal import Refused
from bot.live import work_queue
from bot.render.themes import Theme
from bot.standings.live import play_back, views_at
from bot.standings.messages import summary
from bot.standings.pictures.replay import replay_parts
from bot.store import games
from bot.text.catalogue import Words
from tests.standings.history import ask, press
from tests.standings.records import ADA, BO, GUILD, Sitting, beat


async def test_everyone_who_asks_gets_the_one_drawing_privately(club, monkeypatch):
    drawn = []

    def parts(views, names, *arguments):
        drawn.append(names)
        return replay_parts(views, names, *arguments)

    monkeypatch.setattr(summary, "replay_parts", parts)
    await club.deal(pack="mini")
    await club.play_out(misses=2)
    await club.restart()
    for member in (club.cy, club.ada):
        result = await club.press(member, "replay")
        message = result.followups[0] if result.followups else result.response
        assert message.ephemeral and message.attachments[0].description
        assert Image.open(BytesIO(club.picture(message))).n_frames >= 11
    assert drawn == [["Ada", "Bo"]]

    await press(club.ada, await ask(club, club.ada, "pelman forget"), "Delete")
    await club.press(club.cy, "replay")
    assert drawn[1:] == [["Former player", "Bo"]]


async def gif_of(table):
    style = ServerStyle(Words(), Theme.CLASSIC, tidy=True, ping=True)
    stored = await games.load(table.db, table.id, GUILD)
    return await summary.replay_gif(table.db, style, table.id, stored)


async def test_a_long_replay_holds_up_neither_a_short_one_nor_a_summary(db):
    long = await (await (await Sitting.begin(db, ADA, BO)).play("-" * 220)).clear()
    short = await beat(db, ADA, BO)
    drawing = asyncio.create_task(gif_of(long))
    await asyncio.gather(gif_of(short), short.summary(pictures=True))
    assert not drawing.done()
    await drawing


async def test_it_is_the_last_round_played_and_never_of_a_game_in_play(db):
    table = await Sitting.begin(db, ADA, BO, rounds=3)
    await table.clear()
    await table.deal()
    await table.play("--")
    await table.clear()
    await table.deal()
    with pytest.raises(Refused):
        await gif_of(table)
    await table.do(Stop())
    stored = await games.load(db, table.id, GUILD)
    views = await views_at(stored, (await play_back(stored)).last_round)
    assert [view.round for view in views] == [2] * 11


@pytest.mark.parametrize(("second", "room"), [("ada", 24), ("bo", 1)], ids=["twice", "full"])
async def test_a_press_too_many_is_refused_until_the_drawing_is_done(
    club, monkeypatch, second, room
):
    monkeypatch.setattr(work_queue, "MOST_REQUESTS_IN_A_SERVER", room)
    await club.deal(pack="mini")
    await club.play_out()
    members = club.ada, getattr(club, second)
    async with club.together():
        taken, refused = [await club.press(member, "replay") for member in members]
    assert (
        "still working on earlier requests" in refused.response.content
        and refused.response.ephemeral
    )
    for result in taken, await club.press(members[1], "replay"):
        assert (result.followups or [result.response])[0].attachments[0].filename == "replay.gif"
