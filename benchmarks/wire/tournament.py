"""A tournament of 100 people, who play three rounds by taps, while another server plays on.

Discord and the bot have their default request limits. There is no minimum reveal, so that a round
takes seconds: all 25 tables tap at once, several times faster than people do. Each game is the
`quick` preset, with four misses and then all of its pairs.

The first round starts when its notice is over, and a later one when its pause is over, counted
from the last move of the round before. A table is dealt when Discord has its first board. The
first round also creates the threads, on which the loopback Discord sets no limit of its own.

The other server has 20 tables, with typed moves at 5 a second from the sign-up to the podium.
"""

import asyncio
import time
from math import ceil

from benchmarks.wire.rig import Delays, rig
from bot.tournaments.live.live import NOTICE_SECONDS, PAUSE_SECONDS
from tests.wire.games_night import GamesNight

PEOPLE, SEATS, ROUNDS, MISSES = 100, 4, 3, 4
OTHER_TABLES, OTHER_FLIPS_A_SECOND = 20, 5
SECONDS_BETWEEN_TAPS = 0.05


async def play_table(bench, night, thread):
    """Returns when its last card was tapped."""
    row_of = {}
    for person, labels in list(night.script(thread, MISSES)):
        for label in labels:
            keys = [label.row] * (row_of.get(person) != label.row) + [str(label.column)]
            row_of[person] = label.row
            for key in keys:
                await asyncio.sleep(SECONDS_BETWEEN_TAPS)
                tapped_at = time.monotonic()
                await bench.tap(person, thread.message_with("More"), key)
    return tapped_at


async def play_tournament(bench, night):
    """Returns how long each round's last table waited for its board."""
    await night.open(rounds=ROUNDS, seats=SEATS)
    await night.join()
    started_at, waits = (await night.press_begin()).at + NOTICE_SECONDS, []
    for _ in range(ROUNDS):
        threads = await night.tables(ceil(len(night.people) / SEATS))
        waits.append(max(thread.message_with("More").at for thread in threads) - started_at)
        ends = await asyncio.gather(*(play_table(bench, night, thread) for thread in threads))
        started_at = max(ends) + PAUSE_SECONDS
        await night.tables(0)
    await night.says("Tournament result")
    return waits


async def rows(share):
    people = round(PEOPLE * share)
    async with rig(tables=OTHER_TABLES, guilds=1, limited=True) as bench:
        world = bench.server.world
        night = GamesNight(bench.server, bench.bot, world.add_channel(world.add_guild()), people)
        bench.bot.env["PELMAN_MIN_REVEAL_SECONDS"] = "0"
        await bench.bot.start()
        await bench.wake()

        tournament, batches = asyncio.create_task(play_tournament(bench, night)), []
        while not tournament.done():
            batches.append(
                await bench.play(bench.tables, flips=OTHER_TABLES, per_second=OTHER_FLIPS_A_SECOND)
            )
        waits = await tournament

    figure = ", ".join(f"{wait:.1f} s" for wait in waits)
    name = f"Start of a round to its last board, {people} people in a tournament"
    yield name, figure, "15 s", max(waits) <= 15
    delays = Delays(
        sorted(delay for batch in batches for delay in batch.seconds),
        sum(batch.cores_elsewhere for batch in batches) / len(batches),
    )
    yield "Typed move to upload in another server meanwhile", delays, "p99 1 s", delays.p99 <= 1
