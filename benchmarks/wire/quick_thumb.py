"""The wait from a mover's tap until Discord has their card, at tables of two with default settings.

At each of 20 button boards the mover taps three cards a second and knows every second pair.
After a miss, the other player begins at once, while it is still up.
"""

import asyncio
import time
from dataclasses import replace
from random import Random

from benchmarks.wire.rig import PATIENCE_SECONDS, Delays, rig
from bot.game.rules import apply
from tests.loopback.model import walk
from tests.playing import flip_of, two_cards

TABLES, TAPS_A_SECOND = 20, 3


async def play(bench, table, rng):
    board = table.channel.bot_messages[-1]
    table_id = board.component("More")["custom_id"].split(":")[2]
    awaited, waits = {}, []

    def heard(request):
        if request.channel_id == table.channel.id:
            for part in walk(request.fields.get("components") or ()):
                if part.get("emoji") and (tapped_at := awaited.pop(part["custom_id"], None)):
                    waits.append(request.received_at - tapped_at)

    bench.server.log.listeners.append(heard)
    await asyncio.sleep(0.5 + rng.random())
    while len(table.game.lying) > 4:
        seat, cards = table.game.mover, rng.sample(table.game.lying, len(table.game.lying))
        for index in two_cards(replace(table.game, lying=tuple(cards)), rng.random() < 0.5):
            flip = flip_of(table.game, index)
            table.game = apply(table.game, flip)
            card = f"pelman:card:{table_id}:{flip.labels[0]}"
            # A card that is still up from the last miss needs no wait, and is not counted.
            if not board.component(card).get("emoji"):
                awaited[card] = time.monotonic()
            table.people[seat].click(board, card)
            await asyncio.sleep(1 / TAPS_A_SECOND)
    async with asyncio.timeout(PATIENCE_SECONDS):
        while awaited:
            await asyncio.sleep(0.1)
    return waits


async def rows(share):
    count = max(2, round(TABLES * share))
    async with rig(tables=count, guilds=count, limited=True, moves=0, board="buttons") as bench:
        await bench.bot.start()
        await bench.wake()
        each = await asyncio.gather(
            *(play(bench, t, Random(n)) for n, t in enumerate(bench.tables))
        )
    delays = Delays(sorted(wait for waits in each for wait in waits), 0)
    yield (
        "From a mover's tap to their card, at a table of two",
        delays,
        "p99 100 ms",
        delays.p99 <= 0.1,
    )
