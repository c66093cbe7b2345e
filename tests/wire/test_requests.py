"""Requests that fail, stall or lose their answer. The board catches up by itself."""

import asyncio
from functools import partial
from itertools import product

from tests.loopback.faults import Faults
from tests.wire.sitting import DELETES, SHORT_TURN, together, until

MISHAPS = (
    partial(Faults.fail, status=429),
    partial(Faults.fail, status=500),
    partial(Faults.fail, status=503, times=2),
    partial(Faults.reset, times=2),
    partial(Faults.slow, seconds=1),
)


async def a_move_meets(table, mishap, routes, after):
    await table.deal()
    fault = mishap(table.faults, *routes, channel=table.channel, after=after)
    if "edit" not in routes:
        table.bury()
    first = await table.move()
    second = await table.move()
    assert fault.hits
    assert table.flips == [first, second]
    assert table.board.attachments[0].size
    assert all(upload.data for request in table.requests() for upload in request.uploads.values())


async def test_every_mishap_before_and_after_every_request_of_a_move(server, stopped_bot):
    stopped_bot.env["PELMAN_REQUESTS_PER_SECOND"] = "1000"
    await stopped_bot.start()
    cases = product(MISHAPS, (["edit"], ["send"], DELETES), (False, True))
    scenarios = (partial(a_move_meets, mishap=m, routes=r, after=a) for m, r, a in cases)
    await together(server, stopped_bot, *scenarios)


async def global_limit(table):
    await a_move_meets(table, partial(Faults.rate_limit, is_global=True), ["edit"], after=False)


async def too_many_edits(table):
    await table.deal()
    old = table.board
    table.faults.fail("edit", code=30046, where=lambda r: str(old.id) in r.path, times=None)
    await table.move()
    assert old.deleted


async def uploads_limited(table):
    await table.deal()
    limit = table.faults.fail(
        code=400001, channel=table.channel, where=lambda r: r.uploads, times=None
    )
    await table.move()
    assert not table.board.attachments
    assert "Discord limits uploads" in table.board.text
    limit.cancel()
    for _ in range(30):
        await asyncio.sleep(1)
        await table.move()
        if table.board.attachments:
            break
    assert table.board.attachments
    assert "Discord limits uploads" not in table.board.text


async def ping_with_lost_answer(table):
    await table.deal(turn_seconds=SHORT_TURN)
    table.faults.fail("send", status=503, channel=table.channel, after=True)
    await until(lambda: table.requests("send", status=503))
    await table.move()
    await until(lambda: table.requests(*DELETES) and len(table.boards) == 1)


async def deal_with_lost_answer(table):
    await table.open()
    table.faults.reset("callback", channel=table.channel, times=None)
    table.people[0].click(table.board, "Deal")
    await table.sees("More")
    assert table.game.step == 1


async def test_other_refusals_and_lost_answers(server, bot):
    await together(
        server,
        bot,
        global_limit,
        too_many_edits,
        uploads_limited,
        ping_with_lost_answer,
        deal_with_lost_answer,
    )
