"""What one flip costs.

Fifty tables play at 50 flips a second between them. The cost is all the CPU time of the bot's
process, user and system, divided by the flips: receiving, committing, drawing, uploading, hearing
the edit come back, and tidying. The yardstick is Pillow's `save` with default settings, and nothing
else, of the pictures that the bot uploaded, as RGBA. The two are measured in alternate rounds, so
that noise falls on both, and each figure is the median round's.
"""

import time
from io import BytesIO
from statistics import mean, median

from PIL import Image

from benchmarks.wire.rig import rig

TABLES, ROUNDS, FLIPS_A_ROUND, SAVES_A_ROUND = 50, 10, 125, 8


def rgba_save_seconds(png):
    picture = Image.open(BytesIO(png)).convert("RGBA")
    began = time.thread_time()
    picture.save(BytesIO(), "PNG")
    return time.thread_time() - began


async def rows(share):
    async with rig(tables=TABLES, guilds=TABLES) as bench:
        await bench.bot.start()
        await bench.wake()
        await bench.play(bench.tables, flips=300, per_second=100)  # until every face is drawn
        costs, saves, requests = [], [], bench.requests
        for _ in range(max(3, round(ROUNDS * share))):
            before = bench.cpu_seconds
            await bench.play(bench.tables, flips=FLIPS_A_ROUND, per_second=50)
            costs.append((bench.cpu_seconds - before) / FLIPS_A_ROUND)
            saves.append(mean(rgba_save_seconds(bench.picture) for _ in range(SAVES_A_ROUND)))
        each = (bench.requests - requests) / (len(costs) * FLIPS_A_ROUND)
    cost, save = median(costs), median(saves)
    yield (
        "CPU for a whole flip, against one default RGBA PNG save",
        f"{cost / save:.3f} ({1000 * cost:.1f} ms against {1000 * save:.1f} ms)",
        "0.2",
        cost <= save / 5,
    )
    yield "Requests a flip, with tidying, in brisk play", f"{each:.2f}", "2", each <= 2
