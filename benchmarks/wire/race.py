"""One race of 500 in one channel, with the default limits of the bot and of Discord.

Taps come at random moments and go round the racers, who play perfectly. A delay runs from the tap
until Discord has the changed board. A fifth of the racers start near their last pair, so that as
many finish each second as in a long race. Whoever finishes is replaced by a newcomer, whose press
of `Play` counts as a tap.
"""

import asyncio
import time

from benchmarks.wire.rig import rig
from tests.loopback import until
from tests.wire.racing import WireRacer

RACERS, TAPS_A_SECOND, SECONDS, TAPS_AHEAD = 500, 200, 30, 28


async def start_race(bench, racers):
    """Starts the bot and a race, and returns the move that `Rig.play` needs."""
    server = bench.server
    channel = server.world.add_channel(server.world.add_guild())
    await bench.bot.start()
    server.person("Host").slash(channel, "pelman race")
    await until(lambda: channel.message_with("Play"))
    message = channel.message_with("Play")

    async def join(racer):
        racer.become(server.person(f"Racer {len(server.world.users)}"))
        await racer.open(racer.person.click(message, "Play"))

    async def move(racer):
        began = time.monotonic()
        await (racer.tap() if racer.has_cards else join(racer))
        return time.monotonic() - began

    for number in range(racers):
        racer = WireRacer(server.person(f"Racer {number}"))
        bench.tables.append(await racer.open(racer.person.click(message, "Play")))
    return move


async def rows(share):
    count, per_second = round(RACERS * share), TAPS_A_SECOND * share
    async with rig(tables=0, guilds=0, limited=True) as bench:
        move = await start_race(bench, count)
        for _ in range(TAPS_AHEAD):
            await asyncio.gather(*map(move, bench.tables[::5]))

        requests, began = bench.limited_requests, time.monotonic()
        taps = round(SECONDS * per_second)
        delays = await bench.play(bench.tables, flips=taps, per_second=per_second, move=move)
        rate = (bench.limited_requests - requests) / (time.monotonic() - began)
    name = f"Tap to answer, {count} racers at {per_second:.0f} taps a second"
    yield name, delays, "p99 100 ms", delays.p99 <= 0.1
    yield "Requests a second inside the global limit meanwhile", f"{rate:.2f}", "0.5", rate <= 0.5
