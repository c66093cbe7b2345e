"""A quiet server beside one that asks for three times Discord's request limit.

Discord's limits and the bot's settings are the default ones. The busy server has 100 tables, which
are sent 150 typed moves a second. The quiet one has 20, which share 4 flips a second. In both,
enough chat comes before a quarter of the moves that the board is posted again and the old one must
be deleted. A delay runs from the typed move until the last byte of its picture has arrived.

Old boards are counted in the quiet server a second after its last flip, while the busy one goes on.
They are counted in the busy server when it has stopped and its requests have ended.
"""

import asyncio
import time
from itertools import cycle
from random import Random

from benchmarks.wire.rig import rig
from tests.loopback import Limits
from tests.playing import flip_of, two_cards
from tests.wire.seeding import seed

BUSY_TABLES, QUIET_TABLES, FLIPS, FLIPS_A_SECOND = 100, 20, 100, 4
MOVES_A_SECOND = 3 * Limits().overall.requests
CHAT_SHARE = 0.25


def maybe_chat(table, rng):
    if rng.random() < CHAT_SHARE:
        for _ in range(5):
            table.people[0].type(table.channel, "chat")


async def keep_busy(tables):
    """Both players type the same miss, which is a move for whichever of them has the turn."""
    rng, moment = Random(0), time.monotonic()
    for table in cycle(tables):
        game = table.game
        miss = " ".join(map(str, flip_of(game, *two_cards(game, False)).labels))
        maybe_chat(table, rng)
        for person in table.people:
            person.type(table.channel, miss)
        moment += len(table.people) / MOVES_A_SECOND
        await asyncio.sleep(moment - time.monotonic())


def old_boards(tables):
    return sum(max(0, sum(bool(m.components) for m in t.channel.bot_messages) - 1) for t in tables)


async def rows(share):
    async with rig(tables=QUIET_TABLES, guilds=1, limited=True) as bench:
        quiet, rng = bench.tables, Random(1)
        # With no move made, no card is face up and any two cards can be typed.
        busy = seed(bench.server, bench.bot.database, tables=BUSY_TABLES, guilds=1, moves=0)
        bench.tables = quiet + busy
        await bench.bot.start()
        await bench.wake()

        async def flip(table):
            maybe_chat(table, rng)
            return await bench.flip(table)

        pressure = asyncio.create_task(keep_busy(busy))
        await asyncio.sleep(2)
        began, requests = time.monotonic(), bench.limited_requests
        flips = round(FLIPS * share)
        delays = await bench.play(quiet, flips=flips, per_second=FLIPS_A_SECOND, move=flip)
        rate = (bench.limited_requests - requests) / (time.monotonic() - began)
        await asyncio.sleep(1)
        left = old_boards(quiet)
        pressure.cancel()

        deadline = time.monotonic() + 120
        while bench.limited_requests != requests and time.monotonic() < deadline:
            requests = bench.limited_requests
            await asyncio.sleep(1)
        left += old_boards(busy)
        name = "Typed move to upload, beside a server that asks for three times the request limit"
        yield name, delays, "p99 1 s", delays.p99 < 1
        yield "Requests a second meanwhile", f"{rate:.0f}", "", None
        yield "Old boards left in either server", left, "0", left == 0
