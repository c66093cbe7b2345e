"""The ways to open a table: by invitation, in a thread, again, and within the limits."""

from random import Random
from unittest.mock import AsyncMock

import discord
import pytest

from bot.game.dealing import shuffled
from bot.game.options import Board, Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.tables import limits
from bot.tournaments.live.opener import TOURNAMENT
from tests.club import control, labels_of, text_of
from tests.races.racer import Racer

LOBBY_SECONDS = 15 * 60


def waiting_line(club, channel=None):
    lines = club.board(channel).content.splitlines()
    return next((line for line in lines if "Waiting for" in line), "")


async def finished_game(club, *players, **options):
    await club.deal(*players, **{"pack": "pictures", "pairs": 4} | options)
    await club.play_out()
    return club.board()


async def rematch(member, summary):
    return text_of(await member.click(summary, custom_id=control(summary, "rematch")))


async def test_a_lobby_stays_open_while_people_are_joining(club):
    await club.lobby(club.ada)
    for member in (club.bo, club.cy):
        await club.wait(LOBBY_SECONDS - 60)
        await club.press(member, "join")
    assert "3 of 12 seats" in club.board().content


async def test_a_lapsed_lobby_is_reopened_with_its_options_and_its_drawing(club):
    options = {"pack": "pictures", "pairs": 4, "layout": "custom", "computers": 1, "rounds": 2}
    form = await club.ada.slash(club.channel, "pelman start", **options)
    await club.ada.submit_modal(form, {"drawing": "#.#\n\n######"})
    await club.wait(LOBBY_SECONDS + 1)
    await club.restart()
    lapsed = club.board()
    assert labels_of(lapsed) == ["Reopen"]
    for member in (club.bo, club.cy):
        await member.click(lapsed, label="Reopen")
    assert "3 of 12 seats: Bo · Cy" in club.board().content
    await club.press(club.bo, "deal")
    dealt, _ = club.dealt()
    assert dealt.non_defaults() == options | {"drawing": "#.#\n\n######"}


async def test_a_new_host_is_named(club):
    await club.lobby(club.ada, club.bo, club.cy)
    await club.press(club.cy, "leave")
    assert "now the host" not in club.board().content
    await club.press(club.ada, "leave")
    assert "Bo is now the host." in club.board().content


async def test_rematch_shows_who_is_missing_and_seats_them_after_a_change(club):
    summary = await finished_game(club, club.ada, club.bo, club.cy)
    await rematch(club.bo, summary)
    assert waiting_line(club).endswith(f"Waiting for {club.ada.mention} {club.cy.mention}")
    await club.bo.select(club.board(), ["quick"])
    await club.restart()
    await rematch(club.ada, summary)
    assert waiting_line(club).endswith(f"Waiting for {club.cy.mention}")
    await club.press(club.cy, "join")
    assert "Bo **0** · Ada **0** · Cy **0**" in club.board().content
    assert not waiting_line(club)


async def test_rematch_pressed_by_all_at_once_seats_them_all(club):
    summary = await finished_game(club)
    async with club.together():
        for member in (club.ada, club.bo):
            await rematch(member, summary)
    assert "Ada **0** · Bo **0**" in club.board().content


async def test_rematch_seats_nobody_in_another_game(club):
    summary = await finished_game(club)
    await club.lobby(club.cy)
    assert "already open" in await rematch(club.ada, summary)
    assert "1 of 12 seats" in club.board().content


async def test_a_preset_after_a_rematch_replaces_the_last_games_preset(club):
    await club.lobby(jokers=True)
    await club.ada.select(club.board(), ["quick"])
    await club.press(club.ada, "deal")
    await club.play_out()
    await club.press(club.ada, "rematch")
    await club.ada.select(club.board(), ["zebra"])
    assert "54 cards in a grid" in club.board().content


async def test_an_opponent_is_notified_and_awaited(club):
    result = await club.ada.slash(club.channel, "pelman start", opponent=club.bo)
    assert text_of(result) == f"{club.bo.mention}, Ada invites you to a game."
    assert not result.response.ephemeral
    [answer] = [each for each in club.env.http_requests if each.path.endswith("/callback")]
    assert answer.json["data"]["allowed_mentions"] == {"parse": [], "users": [club.bo.id]}
    assert club.bo.mention in waiting_line(club)
    await club.bo.click(result.response, label="Join")
    assert not waiting_line(club)


async def test_an_invitation_to_a_thread_seats_its_reader_there(club):
    await club.lobby(club.cy)
    result = await club.ada.slash(club.channel, "pelman start", opponent=club.bo, thread=True)
    await club.restart()
    [thread] = club.channel.threads
    assert thread.mention in text_of(await club.bo.click(result.response, label="Join"))
    assert "2 of 12 seats: Ada · Bo" in club.board(thread).content
    assert "1 of 12 seats: Cy" in club.board().content


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_expired_invitation_is_deleted(club, restarts):
    await club.say(club.ada, "start", opponent=club.bo)
    if restarts:
        await club.restart()
    await club.wait(LOBBY_SECONDS + 1)
    assert club.said() == club.sql("SELECT * FROM invitations") == []


async def test_an_invitation_that_could_not_be_deleted_goes_when_it_is_pressed(club):
    invitation = (await club.ada.slash(club.channel, "pelman start", opponent=club.bo)).response
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    await club.wait(LOBBY_SECONDS + 1)
    await club.lobby(club.cy)
    await club.bo.click(invitation, label="Join")
    assert not any("invites" in each.content for each in club.said())
    assert "1 of 12 seats: Cy" in club.board().content


async def test_a_thread_in_use_points_to_its_channel(club):
    await start_in_thread(club, club.ada)
    [thread] = club.channel.threads
    for _ in ("lobby", "game"):
        answer = await club.say(club.bo, "start", thread, thread=True)
        assert club.channel.mention in answer and "thread:" not in answer
        if control(club.board(thread), "deal"):
            await club.press(club.ada, "deal", thread)


async def test_an_opponent_who_cannot_play_is_refused(club):
    hidden = {club.bo: discord.PermissionOverwrite(view_channel=False)}
    channel = club.guild.create_text_channel("secret", overwrites=hidden)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    for opponent, cause in (club.ada, "yourself"), (club.bo, "can't see"), (robot, "computers: 1"):
        assert cause in await club.say(club.ada, "start", channel, opponent=opponent)
    assert not club.said(channel)


async def test_a_channel_in_use_offers_a_thread_with_the_same_options(club):
    await club.deal(club.ada)
    options = {"pack": "mini", "jokers": True, "rounds": 2, "opponent": club.cy}
    offer = (await club.bo.slash(club.channel, "pelman start", **options)).response
    await club.restart()
    async with club.together():
        for _ in range(2):
            await club.bo.click(offer, label="Open in a thread")
    [thread] = club.channel.threads
    for words in ("1 of 12 seats: Bo", "18 cards", "2 rounds", club.cy.mention):
        assert words in club.board(thread).content
    assert not labels_of(offer)
    announcement = club.said()[-1].content
    assert thread.mention in announcement
    assert club.cy.mention in announcement


async def test_no_thread_is_offered_where_none_could_be_opened(club):
    await club.lobby()
    await club.deny("create_public_threads")
    assert not labels_of((await club.cy.slash(club.channel, "pelman start")).response)


async def start_in_thread(club, member):
    return await club.say(member, "start", thread=True, board="text")


async def test_a_member_hosts_five_tables_and_may_sit_at_more(club):
    for _ in range(5):
        await start_in_thread(club, club.ada)
    first, second, *_ = club.channel.threads
    await club.press(club.ada, "deal", first)
    await club.restart()
    answer = await start_in_thread(club, club.ada)
    assert "may host 5 open tables" in answer
    assert first.mention in answer
    assert len(club.channel.threads) == 5

    await club.lobby(club.bo, club.ada)
    await club.say(club.ada, "stop", second)
    assert "opened a table" in await start_in_thread(club, club.ada)


async def test_starts_at_the_same_moment_do_not_pass_the_limit(club):
    async with club.together():
        for _ in range(8):
            await start_in_thread(club, club.ada)
    assert len(club.channel.threads) == 5


@pytest.mark.parametrize("thread", [False, True])
async def test_a_server_has_a_limit_of_its_own(club, monkeypatch, thread):
    assert limits.MOST_TABLES_IN_A_SERVER == 100
    monkeypatch.setattr(limits, "MOST_TABLES_IN_A_SERVER", 2)
    for member in (club.ada, club.bo):
        await start_in_thread(club, member)
    assert "This server has 2 open tables" in await club.say(club.cy, "start", thread=thread)
    assert len(club.channel.threads) == 2

    other = club.env.create_guild()
    channel, member = other.create_text_channel("games"), club.member("Di", other)
    assert await club.say(member, "start", channel) == "Your table is open."


async def test_tables_with_no_host_do_not_count_against_a_member(club):
    registry = club.env.bot.services.registry
    players = tuple(Person(member.id, "") for member in (club.ada, club.bo))
    game = Game.seated(Options(board=Board.TEXT), players, 0)
    game = apply(game, shuffled(game.options, Random(0)))
    for number in range(5):
        channel = club.guild.create_text_channel(f"round-{number}")
        await club.env.settle()
        await registry.deal(club.guild.id, channel.id, game, TOURNAMENT, AsyncMock())
    assert await club.say(club.ada, "start") == "Your table is open."


async def test_private_boards_count_towards_no_limit(club, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES_IN_A_SERVER", 1)
    monkeypatch.setattr(limits, "MOST_TABLES_OF_A_HOST", 1)
    assert (await Racer(club, club.ada).run()).playing
    assert await club.say(club.ada, "start") == "Your table is open."
    assert (await Racer(club, club.bo).run()).playing


async def test_the_offer_of_a_thread_asks_for_no_typed_option(club):
    await club.lobby()
    assert (await club.say(club.cy, "start")).endswith("or open your own.")
    await club.press(club.ada, "deal")
    assert (await club.say(club.cy, "start")).endswith("a table of your own.")
    assert "thread:" not in await club.say(club.cy, "start")
