"""Servers share the request limit, and no request waits for ever."""

import asyncio
import time
from contextlib import suppress
from random import Random

from bot.discord_ui.connection.rate_limit import Pacer, Urgency, urgency
from tests.wire.seeding import seed, some_flip
from tests.wire.sitting import DELETES, names, until


async def order_of(*requests):
    """Each request is a server's name and an urgency. All are made at once."""
    pacer, sent = Pacer(per_second=100, server_of=lambda path: path), []
    pacer.pause(0.01)

    async def send(server, level):
        with urgency(level):
            await pacer.take_turn(server)
        sent.append((server, level))

    await asyncio.gather(*(send(*request) for request in requests))
    return sent


async def test_the_most_urgent_request_goes_first_whichever_server_it_is_for():
    asked = [("a", Urgency.TIDYING), ("b", Urgency.NOTICE), ("b", Urgency.BOARD), ("c", 0)]
    assert [level for _, level in await order_of(*asked)] == [0, 0, 1, 2]


async def test_servers_take_turns():
    sent = await order_of(*((server, Urgency.BOARD) for server in "aaaaabbbc"))
    assert "".join(server for server, _ in sent) == "abcababaa"


async def test_endless_boards_do_not_hold_back_a_notice_for_ever():
    pacer = Pacer(per_second=100)

    async def boards():
        while True:
            await pacer.take_turn()

    busy = asyncio.gather(*(boards() for _ in range(5)))
    await asyncio.sleep(0.05)
    with urgency(Urgency.NOTICE):
        await asyncio.wait_for(pacer.take_turn(), 30)
    assert pacer.waiting >= 4
    busy.cancel()
    with suppress(asyncio.CancelledError):
        await busy


async def test_a_quiet_server_does_not_wait_for_a_busy_ones_boards(server, stopped_bot):
    stopped_bot.env["PELMAN_REQUESTS_PER_SECOND"] = "4"
    busy = seed(server, stopped_bot.database, tables=30, guilds=1)
    [quiet] = seed(server, stopped_bot.database, tables=1, guilds=1)
    await stopped_bot.start()
    for table in busy:
        table.type(some_flip(table.game, Random(0)))
    await until(lambda: len(server.log.find("edit")) >= 4)
    began, flip = time.monotonic(), some_flip(quiet.game, Random(0))
    quiet.type(flip)
    await until(lambda: names(quiet.channel.bot_messages[0].text, flip.labels))
    assert len(server.log.find("edit", since=began)) < 13  # half of those that were waiting


async def test_an_old_board_is_deleted_without_waiting_for_tidying(server, table):
    await table.deal()
    tidying = server.faults.hold(*DELETES)
    for _ in range(4):
        await table.move()
    await tidying.reached(30)
    old = table.board
    table.bury()
    await table.move()
    assert old.deleted
    assert len(table.requests(*DELETES)) == 2  # the held one has not been given up and repeated
