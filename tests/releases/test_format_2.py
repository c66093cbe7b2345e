"""What the first release stored opens whole. These expectations are never loosened."""

import re
import shutil
from pathlib import Path

import pytest

from bot.store import games
from tests.club import text_of
from tests.releases.making import old_server


@pytest.fixture
async def upgraded(club):
    """The bot started on a copy of an old database, in the server that it belongs to."""
    server = old_server(club)
    await club.env.settle()
    await club.env.bot.close()
    shutil.copy(Path(__file__).with_name("format-2.db"), club.path)
    await club.restart()
    await club.wait(1)
    return server


async def test_the_finished_game_and_its_results_are_whole(club, upgraded):
    guild, (channel, *_), (ana, _) = upgraded
    *_, game = (await games.load(club.env.bot.services.db, 1, guild.id)).replay()
    assert [(seat.player.name, seat.points) for seat in game.seats] == [("Ana", 1), ("Zoë", 8)]
    assert (game.step, game.winners) == (17, (1,))
    assert re.search(r"(?s)Zoë\D+8\b.*Ana\D+1\b", await club.say(ana, "leaderboard", channel))
    ratings = await club.say(ana, "leaderboard", channel, by="rating")
    assert re.search(r"(?s)Zoë\D+1041.*Ana\D+959", ratings)
    settings = text_of(await guild.add_member(guild.owner).slash(channel, "pelman-admin settings"))
    assert "four_colour" in settings
    assert "`ping: false`" in settings


async def test_the_games_in_progress_go_on_to_their_end(club, upgraded):
    _, (zebra, show, lobby), (ana, _) = upgraded
    assert club.alt(zebra) == (
        "Face up: A2 6 of hearts."
        " Face down: A3-A7, B1-B8, C1-C6, D1-D7, E1-E7, F1-F7, G1-G7, H1-H2."
    )
    assert (club.mover(zebra), club.mover(show)) == (ana, ana)
    assert "Ana **1** · Zoë **0**" in club.board(zebra).content
    assert "2 of 12 seats: Ana · Zoë" in club.board(lobby).content
    assert "3 rounds" in club.board(lobby).content

    await ana.send(zebra, "a3")
    await club.play_out(zebra)
    answer = club.dealt(show)[1].puzzle.answers[0]
    assert await club.say(ana, "solve", show, answer=answer) == "That's it!"
    await club.press(ana, "deal", lobby)
    assert len(club.face_down(lobby)) == 52
