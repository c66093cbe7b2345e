"""A thousand tables in a thousand servers, all awake, at 50 flips a second.

Moves come at random moments and go round the tables, so each table moves about every 20 s. The bot
therefore also turns every pair back after 6 s, with a further picture. A delay runs from the
moment the gateway is given the message until the last byte of the picture has arrived. Each table
moves only twice, which is too few for a sweep, so tidying would add a quarter of a request a flip.

Then the same play goes on beside a flood: one channel gets 1,000 messages a second, half of them
chat and half moves by someone with no seat.
"""

import asyncio
import time

from benchmarks.wire.rig import memory_row, rig

TABLES, FLIPS, FLIPS_IN_FLOOD, FLOOD_A_SECOND = 1000, 2000, 500, 1000


async def flood(server, channel):
    pest, moment = server.person("Pest"), time.monotonic()
    while True:
        for text in ("b7", "and another thing") * 5:
            pest.type(channel, text)
        moment += 10 / FLOOD_A_SECOND
        await asyncio.sleep(moment - time.monotonic())


async def rows(share):
    count, flips = round(TABLES * share), round(FLIPS * share)
    async with rig(tables=count, guilds=count) as bench:
        await bench.bot.start()
        await bench.wake()

        requests, cpu, began = bench.requests, bench.cpu_seconds, time.monotonic()
        delays = await bench.play(bench.tables, flips=flips, per_second=50)
        load = (bench.cpu_seconds - cpu) / (time.monotonic() - began)
        each, memory = (bench.requests - requests) / flips, bench.megabytes
        name = f"Typed move to upload, {count:,} tables at 50 flips a second"
        yield name, delays, "p99 100 ms", delays.p99 <= 0.1
        yield "CPU at that load", f"{load:.0%} of one core", "", None
        yield "Requests a flip at that load, where pairs turn back", f"{each:.2f}", "2", each <= 2
        yield memory_row(f"{count:,} tables awake in {count:,} servers", memory, 200)

        flooded, *others = bench.tables
        pest = asyncio.create_task(flood(bench.server, flooded.channel))
        delays = await bench.play(others, flips=round(FLIPS_IN_FLOOD * share), per_second=50)
        pest.cancel()
        yield (
            f"Typed move to upload, beside a flood of {FLOOD_A_SECOND:,} messages a second",
            f"{delays}; memory {bench.megabytes - memory:+.1f} MB",
            "p99 100 ms",
            delays.p99 <= 0.1,
        )
