"""A board that can never be shown ends its game, and slow answers keep their audience."""

import asyncio
from unittest.mock import Mock

import discord
import pytest

from bot.discord_ui.board.compose import Composer
from bot.standings.store import careers, leaderboards
from tests.club import text_of


def reject_boards(club):
    """Discord takes plain text, but no message with controls."""
    http = club.env.bot.http
    request, rejected = http.request, []

    async def rejecting(route, **arguments):
        if route.path.startswith("/channels") and "pelman:" in str(arguments):
            rejected.append(route)
            raise discord.HTTPException(Mock(status=400), {"code": 12345})
        return await request(route, **arguments)

    http.request = rejecting
    return rejected


async def test_a_lasting_400_is_explained_and_then_frees_the_channel(club):
    await club.deal(club.ada, club.bo)
    rejected = reject_boards(club)
    await club.miss()
    assert "error 12345" in club.said()[-1].content
    assert "error 12345" in await club.say(club.cy, "start")
    await club.wait(70)
    [notice] = club.said()
    assert "This table has closed" in notice.content
    assert "error 12345" in notice.content

    so_far = len(rejected)
    await club.wait(2 * 3600)
    assert len(rejected) == so_far
    del club.env.bot.http.request
    assert "Your table is open" in await club.say(club.cy, "start")


@pytest.mark.crashes
async def test_a_board_that_cannot_be_drawn_is_not_tried_for_ever(club, monkeypatch):
    await club.deal(club.ada, club.bo)
    monkeypatch.setattr(Composer, "compose", None)
    await club.miss()
    await club.wait(70)
    [notice] = club.said()
    assert "A fault of mine" in notice.content
    monkeypatch.undo()
    assert "Your table is open" in await club.say(club.cy, "start")


@pytest.fixture
def deferrals(monkeypatch):
    calls, defer = [], discord.InteractionResponse.defer

    def noting(response, **options):
        calls.append(options)
        return defer(response, **options)

    monkeypatch.setattr(discord.InteractionResponse, "defer", noting)
    return calls


@pytest.fixture
def slow_records(monkeypatch):
    def slowly(read):
        async def slow(*arguments, **options):
            await asyncio.sleep(2.2)
            return await read(*arguments, **options)

        return slow

    return lambda module, name: monkeypatch.setattr(module, name, slowly(getattr(module, name)))


@pytest.mark.parametrize(
    ("command", "module", "read"),
    [("stats", careers, "career"), ("leaderboard", leaderboards, "page")],
)
async def test_slow_standings_are_public(club, slow_records, deferrals, command, module, read):
    await club.deal(club.ada, club.bo, pack="mini")
    await club.play_out()
    slow_records(module, read)
    deferrals.clear()
    await club.ada.slash(club.channel, f"pelman {command}")
    await club.wait(5)
    assert len(deferrals) == 1
    _, answer = club.said()
    assert "Ada" in answer.content


async def test_a_slow_refusal_of_a_public_command_is_private(club, slow_records, deferrals):
    slow_records(careers, "career")
    result = await club.ada.slash(club.channel, "pelman stats")
    await club.wait(5)
    assert len(deferrals) == 1
    assert "Ada" in text_of(result)
    assert not club.said()
