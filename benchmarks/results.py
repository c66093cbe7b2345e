"""What drawing summaries and replays does to the flips at other tables.

A flip here is what a typed move costs the bot: it is saved, and its board is drawn in another
thread. Flips come 50 a second, while one kind of picture is drawn again and again with no pause.
Rounds with and without the pictures alternate, so that noise falls on both.

A hold is the time between two ticks of the event loop that are due 1 ms apart. Time in which this
process used no CPU is left out, because other programs took it.
"""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.allocator import tune_allocator, tune_garbage_collector
from bot.discord_ui.server_style import ServerStyle
from bot.render.table_picture import draw_board
from bot.render.themes import Theme
from bot.standings.messages.summary import replay_gif
from bot.store import games
from bot.store.database import Database
from bot.text.catalogue import Words
from tests.standings.records import ADA, BO, GUILD, PEOPLE, Sitting

ROUNDS, FLIPS_A_ROUND = 6, 50
MOST_DELAY_MS, MOST_HOLD_MS = 10, 20
STYLE = ServerStyle(Words("ja"), Theme.CLASSIC, tidy=True, ping=True)  # needs both fonts
BOARDS = ThreadPoolExecutor(2)


async def finished(db, players, misses, **options):
    table = await Sitting.begin(db, *players, **{"pack": "standard"} | options)
    while len(table.game.lying) > 16:
        await table.play("-" * misses + "+")
    return await table.clear()


async def replay(table):
    await replay_gif(table.db, STYLE, table.id, await games.load(table.db, table.id, GUILD))


async def flips(db):
    """The milliseconds of each."""
    table, times = await Sitting.begin(db, ADA, BO, pack="standard"), []
    for _ in range(FLIPS_A_ROUND):
        start = time.perf_counter()
        await table.play("-")
        await asyncio.get_running_loop().run_in_executor(BOARDS, draw_board, table.game.view())
        times.append(1000 * (time.perf_counter() - start))
        await asyncio.sleep(start + 0.02 - time.perf_counter())
    return times


async def flips_during(db, work):
    async def repeat():
        while True:
            await work()

    task = asyncio.create_task(repeat())
    times = await flips(db)
    task.cancel()
    await asyncio.sleep(0.2)  # for the last picture
    return times


async def timed(work):
    """Its CPU time and the longest hold, in milliseconds."""
    task, longest, began = asyncio.create_task(work()), 0, time.process_time()
    while not task.done():
        wall, cpu = time.perf_counter(), time.process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, min(time.perf_counter() - wall, time.process_time() - cpu))
    await task
    return 1000 * (time.process_time() - began), 1000 * longest


async def row(db, name, work):
    _, first_hold = await timed(work)  # with empty caches
    cpu, holds = zip(*[await timed(work) for _ in range(3)], strict=True)
    quiet, busy = [], []
    for _ in range(ROUNDS):
        quiet += await flips(db)
        busy += await flips_during(db, work)
    before, after = (quantiles(times, n=20)[-1] for times in (quiet, busy))
    hold = max(first_hold, *holds)
    met = after - before <= MOST_DELAY_MS and hold <= MOST_HOLD_MS
    print(
        f"| {name} | {median(cpu):.0f} ms | {median(quiet):.1f} → {median(busy):.1f} ms"
        f" | {before:.1f} → {after:.1f} ms | {hold:.0f} ms | {'yes' if met else 'no'} |",
        flush=True,
    )
    return met


async def measure(path):
    db = await Database.open(path)
    try:
        two, twelve = await finished(db, (ADA, BO), 2), await finished(db, PEOPLE, 2)
        long = await finished(db, PEOPLE, 45, decks=4, jokers=True)
        works = {
            "Summary, 2 players": lambda: two.summary(pictures=True),
            "Summary, 12 players": lambda: twelve.summary(pictures=True),
            f"Summary, {long.game.turn:,} turns": lambda: long.summary(pictures=True),
            "Replay, 2 players": lambda: replay(two),
            f"Replay, {long.game.turn:,} turns": lambda: replay(long),
        }
        print("| Drawn | CPU | Another table's flip, median | p95 | Longest hold | Met |")
        print("|---|---|---|---|---|---|")
        met = [await row(db, name, work) for name, work in works.items()]
        print(f"\nThe targets are {MOST_DELAY_MS} ms more at p95, and holds of {MOST_HOLD_MS} ms.")
        return all(met)
    finally:
        await db.close()


if __name__ == "__main__":
    tune_allocator()
    tune_garbage_collector()
    STYLE.words("button.replay")  # any board would have loaded the language
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder) / "pelman.db")))
