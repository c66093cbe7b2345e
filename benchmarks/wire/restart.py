"""A start with 10,000 open tables in 2,000 servers, which is nearly all that one shard may hold.

"Playable" runs from starting the process until a move, typed as soon as the bot has logged in at
the table that was stored last, has its picture. The bot is then left alone for ten seconds, and the
burst is the most requests in any one second since the start. Pacing is lifted here too, so it is
not what holds them back.

Then every table is woken and draws its board, and memory is read with all of them awake. Last comes
play at 50 flips a second, where a long pause for garbage collection would show. Meanwhile the bot
is still pinging the players who have not moved, as fast as their tables were woken, so this row has
no target.
"""

import asyncio
import time

from benchmarks.wire.rig import memory_row, rig

TABLES, GUILDS, QUIET_SECONDS, FLIPS = 10_000, 2_000, 10, 750


async def rows(share):
    count, guilds = round(TABLES * share), round(GUILDS * share)
    async with rig(tables=count, guilds=guilds) as bench:
        began = time.monotonic()
        await bench.bot.start()
        await bench.flip(bench.tables[-1])
        seconds = time.monotonic() - began
        name = f"Restart with {count:,} open tables"
        yield f"{name}: playable after", f"{seconds:.1f} s", "10 s", seconds <= 10

        await asyncio.sleep(QUIET_SECONDS)
        burst = bench.server.log.busiest_second()
        yield (
            f"{name}: most requests in a second",
            burst,
            "25, half of Discord's limit",
            burst <= 25,
        )
        yield memory_row(f"{count:,} tables just after the restart", bench.megabytes, 300)

        await bench.wake()
        delays = await bench.play(bench.tables, flips=round(FLIPS * share), per_second=50)
        yield memory_row(f"{count:,} tables awake in {guilds:,} servers", bench.megabytes, 300)
        name = f"Typed move to upload, {count:,} tables at 50 flips a second"
        yield name, delays, "", None
