"""Races and the daily deal in a real process that is killed, or whose answers are lost."""

import sqlite3
from contextlib import closing

import pytest

from tests.loopback import until
from tests.wire.racing import PATIENCE_SECONDS, WireRacer


@pytest.fixture
def channel(server):
    return server.world.add_channel(server.world.add_guild())


@pytest.fixture
def ann(server):
    return WireRacer(server.person("Ann"))


def sql(bot, query):
    with closing(sqlite3.connect(bot.database)) as db, db:
        return db.execute(query).fetchall()


async def crash(server, bot):
    await bot.kill()
    server.faults.clear()
    await bot.start()


async def test_kills_and_lost_answers_give_no_second_board_and_hide_no_card(
    server, channel, bot, ann
):
    held = server.faults.hold("callback")
    ann.person.slash(channel, "pelman daily")
    await held.reached(PATIENCE_SECONDS)
    await crash(server, bot)
    await ann.open(ann.person.slash(channel, "pelman daily"))

    for killed in (True, False):
        await ann.tap()
        if killed:  # the turn's second card is saved, and never shown
            held = server.faults.hold("callback")
            ann.person.click(ann.board, lost := ann.choose())
            await held.reached(PATIENCE_SECONDS)
            await crash(server, bot)
        else:
            server.faults.fail("callback", code=10062, times=2)
            ann.person.click(ann.board, lost := ann.choose())
            await until(lambda: len(server.log.find("callback", status=404)) == 2, PATIENCE_SECONDS)
        await ann.tap(next(each for each in iter(ann.choose, None) if each != lost))
        assert ann.board.component(lost)["emoji"]

    await ann.finish()
    assert "a perfect game" in ann.board.content
    await crash(server, bot)
    again = await ann.person.slash(channel, "pelman daily").answered(PATIENCE_SECONDS)
    assert again.reply.content == ann.board.content
    assert sql(bot, "SELECT count(*) FROM attempts") == [(1,)]
    assert sql(bot, "SELECT DISTINCT score, results FROM scores") == [(10, 1)]
    assert channel.messages == []


@pytest.mark.parametrize("after", [False, True])
async def test_a_race_that_is_killed_as_it_posts_and_ends_has_one_message(
    server, channel, bot, ann, after
):
    held = server.faults.hold("send", after=after)
    ann.person.slash(channel, "pelman race", pairs=4)
    await held.reached(PATIENCE_SECONDS)
    await crash(server, bot)
    await until(lambda: channel.message_with("Play"), PATIENCE_SECONDS)
    await ann.open(ann.person.click(channel.message_with("Play"), "Play"))
    while "✅" not in ann.board.content:
        await ann.tap()

    await bot.kill()
    sql(bot, "UPDATE live_races SET seconds_left = 0.1")
    held = server.faults.hold("edit", where=lambda r: "is over" in r.body["content"], after=after)
    await bot.start()
    await held.reached(PATIENCE_SECONDS)
    await crash(server, bot)
    await until(lambda: not sql(bot, "SELECT * FROM live_races"), PATIENCE_SECONDS)
    [result] = channel.messages
    assert result.labels == ["Rematch"] and "**Ann** · ▰▱▱▱▱▱ 1/4" in result.content
    await ann.tap()
    assert "Time ran out" in ann.board.content


async def test_a_board_whose_token_has_expired_is_played_on(server, channel, bot, ann):
    await ann.open(ann.person.slash(channel, "pelman daily"))
    await ann.tap()
    server.world.interactions.clear()
    await ann.finish()
    assert "a perfect game" in ann.board.content
    assert not [each for each in server.log if each.status and each.status >= 400]


async def test_a_share_that_discord_refuses_can_be_tried_again(server, channel, bot, ann):
    await ann.open(ann.person.slash(channel, "pelman daily"))
    await ann.finish()
    server.faults.fail("followup", status=400)
    ann.person.click(ann.board, "Share")
    await until(lambda: server.log.find("edit_reply", status=200), PATIENCE_SECONDS)
    ann.person.click(ann.board, "Share")
    await until(lambda: channel.message_with("Play"), PATIENCE_SECONDS)
