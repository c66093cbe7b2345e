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
        await ann.tap(lost)  # it seemed not to work, so she taps it again
        assert ann.board.component(lost)["emoji"]

    await ann.finish()
    assert "a perfect game" in ann.board.text
    await crash(server, bot)
    again = await ann.person.slash(channel, "pelman daily").answered(PATIENCE_SECONDS)
    assert again.reply.text.partition("Places at")[0] == ann.board.text.partition("Places at")[0]
    assert sql(bot, "SELECT count(*) FROM attempts") == [(1,)]
    assert sql(bot, "SELECT DISTINCT score, results FROM scores") == [(10, 1)]
    assert channel.messages == []


async def test_an_answer_that_arrived_before_its_connection_dropped_is_followed_by_the_result(
    server, channel, bot, ann
):
    await ann.open(ann.person.slash(channel, "pelman practice", pairs=4))
    server.faults.reset("callback", after=True, where=lambda r: " 0 pairs left" in r.text)
    await ann.finish()
    assert "par" in ann.board.text and "reset the token" not in bot.output
    assert len(server.log.find("callback", status=400)) == 1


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
    while "✅" not in ann.board.text:
        await ann.tap()

    await bot.kill()
    sql(bot, "UPDATE live_races SET seconds_left = 0.1")
    held = server.faults.hold("send", after=after)
    await bot.start()
    await held.reached(PATIENCE_SECONDS)
    await crash(server, bot)
    await until(lambda: not sql(bot, "SELECT * FROM live_races"), PATIENCE_SECONDS)
    [result] = channel.messages
    assert (
        result.labels == ["Rematch", "Review", "Practice"]
        and "**Ann** · ▰▱▱▱▱▱ 1/4" in result.content
    )
    await ann.tap()
    assert "Time ran out" in ann.board.text


async def test_a_board_whose_token_has_expired_is_played_on(server, channel, bot, ann):
    await ann.open(ann.person.slash(channel, "pelman daily"))
    await ann.tap()
    server.world.interactions.clear()
    await ann.finish()
    assert "a perfect game" in ann.board.text
    assert not [each for each in server.log if each.status and each.status >= 400]


@pytest.mark.parametrize(("route", "after"), [("send", False), ("send", True), ("delete", False)])
async def test_a_duel_that_is_killed_as_it_ends_is_won_once(
    server, channel, bot, ann, route, after
):
    bo = WireRacer(server.person("Bo"))
    await ann.open(
        ann.person.slash(channel, "pelman race", opponent=bo.person, pairs=4, minutes=30)
    )
    await ann.finish()
    await bo.open(bo.person.click(channel.message_with("Play"), "Play"))
    held = server.faults.hold(route, after=after)
    await bo.finish()
    await held.reached(PATIENCE_SECONDS)
    await crash(server, bot)
    await until(lambda: not sql(bot, "SELECT * FROM live_races"), PATIENCE_SECONDS)
    [result] = channel.messages
    [winner] = result.pings  # whichever was quicker
    assert f"<@{winner.id}> wins the duel" in result.content
    assert len(server.log.find("send", status=200)) <= 2


async def test_a_practice_that_is_killed_in_a_turn_is_resumed(server, channel, bot, ann):
    await ann.open(ann.person.slash(channel, "pelman practice", pairs=4))
    for _ in range(3):
        await ann.tap()
    await crash(server, bot)
    await ann.open(ann.person.slash(channel, "pelman practice"))
    assert "Turn 2" in ann.board.text and "👀" in ann.board.text
    await ann.finish()
    await crash(server, bot)
    assert "a perfect game" in ann.board.text
    assert sql(bot, "SELECT count(*), count(turns) FROM attempts") == [(1, 1)]
    assert sql(bot, "SELECT * FROM games") == sql(bot, "SELECT * FROM tables") == []
