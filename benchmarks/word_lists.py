"""The time to read word lists, usual and awkward, and to deal from the largest.

    python -m benchmarks.word_lists [LARGEST_KIB]

Each file is read at an eighth of the largest size and at that size, so 8 is proportional. Then
lists of 5,000 pairs are dealt, and the longest time for which the event loop was held is given.
"""

import asyncio
import json
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bot.allocator import tune_garbage_collector
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.game.word_pairs import pair_key
from bot.store.database import Database
from bot.tables.server_packs import ServerPacks
from bot.uploads.word_lists import MOST_BYTES, MOST_PAIRS, read_file

START = "dog,perro\ncat,gato\nsun,sol\nmoon,luna\n"
# The text that is repeated to fill each file.
FILES = {
    "long sides": "{n} " + "palabra " * 14 + ",{n} " + "canción " * 14 + "\n",
    "Anki's HTML": '{n}\t"<div class=""a"">' + "word&nbsp;" * 20 + '</div>[sound:{n}.mp3]"\n',
    "short repeated rows": "a,b\n",
    "empty rows": "\n",
    "quotes that never close": 'a","\n',
    "one row of many cells": "a,",
    "tags that never close": "</b><a ",
    "sounds that never close": "[sound:",
    "accents on one letter": "\u0316\u0301",
    "spaces": " ",
    "nested tags": "a," + "<div>" * 990 + "</b>\n",
    "every pair on one line": "word{n},palabra{n};",
}
# The sides of each pair of the lists that are dealt. The long ones fill a file.
LISTS = {"short": ("{n}", "{n}é"), "long": ("{n} " + "word " * 19, "{n} " + "canción " * 11)}
RUNS = 20


def seconds(unit, size):
    data = bytearray(START.encode())
    for n in count():
        if len(data) + len(piece := unit.format(n=n).encode()) > size:
            break
        data += piece
    started = time.process_time()
    with suppress(Refused):
        read_file(bytes(data), "list.txt")
    return time.process_time() - started


async def held(work):
    """The milliseconds that `work` takes, and the longest for which it holds the event loop."""
    started = last = time.perf_counter()
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        await asyncio.sleep(0.001)
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    task.result()
    return 1000 * (last - started), 1000 * longest


async def add_list_that_a_member_has_met(db, name, pairs):
    async with db.transaction() as tx:
        await tx.execute(
            "INSERT INTO packs (guild_id, name, pairs) VALUES (1, ?, ?)",
            (name, json.dumps(pairs, ensure_ascii=False)),
        )
        await tx.execute(
            "INSERT OR IGNORE INTO members (guild_id, user_id, name) VALUES (1, 1, 'A')"
        )
        [(player_id,)] = await tx.execute_fetchall(
            "INSERT INTO pack_players VALUES (NULL, 1, 1, ?) RETURNING id", (name,)
        )
        await tx.executemany(
            "INSERT INTO met_pairs (player_id, pair, met_at, missed) VALUES (?, ?, ?, ?)",
            [(player_id, pair_key(pair), n, n % 9 == 0) for n, pair in enumerate(pairs)],
        )


async def deal_from(db, name, sides):
    pairs = [[side.format(n=n) for side in sides] for n in range(MOST_PAIRS)]
    await add_list_that_a_member_has_met(db, name, pairs)
    packs, options = ServerPacks(db, lambda _: []), Options().changed({"pack": name})
    steps = {
        "Sizing": lambda: packs.fit(1, options),
        "Dealing a practice": lambda: packs.shuffled(1, options, Random(0), member=1),
        "A member's progress": lambda: packs.progress(1, 1, name),
    }
    for step, work in steps.items():
        totals, holds = zip(*[await held(work()) for _ in range(RUNS)], strict=True)
        figures = (median(totals), median(holds), max(holds))
        print(f"| {step}, {name} sides |", *(f"{each:.0f} |" for each in figures))


async def dealing():
    print(f"\n| {MOST_PAIRS} pairs, all met | ms in all | Loop held, ms | Worst of {RUNS} |")
    print("|---|---|---|---|")
    with TemporaryDirectory() as folder:
        db = await Database.open(Path(folder) / "pelman.db")
        try:
            for name, sides in LISTS.items():
                await deal_from(db, name, sides)
        finally:
            await db.close()


def main():
    largest = int(sys.argv[1]) * 1024 if sys.argv[1:] else MOST_BYTES
    read_file((START + "niño,child").encode("cp1252"), "warm-up.txt")
    print(
        f"| File | Seconds for {largest // 1024} KiB | Times those for an eighth |\n|---|---|---|"
    )
    for name, unit in FILES.items():
        small, large = seconds(unit, largest // 8), seconds(unit, largest)
        print(f"| {name} | {large:.2f} | {large / max(small, 1e-6):.1f} |")
    tune_garbage_collector()  # as the bot does
    asyncio.run(dealing())


if __name__ == "__main__":
    main()
