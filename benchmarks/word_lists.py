"""The time to read word lists, usual and awkward, and to deal from the largest.

    python -m benchmarks.word_lists [LARGEST_KIB]

Each file is read in a child process, at an eighth of the largest size and at that size. Small files
that are made to hurt a parser follow. Then lists of 5,000 pairs are dealt, and the longest time for
which the event loop was held is given.
"""

import asyncio
import json
import logging
import resource
import sys
import time
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

from bot.allocator import tune_garbage_collector
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.game.word_pairs import pair_key
from bot.store.database import Database
from bot.tables.server_packs import ServerPacks
from bot.uploads.child import run_in_child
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
    "a dictionary": "word{n},canción{n}\n",
    "readings that never close": "a," + "学" * 900 + "[が\n",
}
# The sides of each pair of the lists that are dealt. The long ones fill a file.
LISTS = {"short": ("{n}", "{n}é"), "long": ("{n} " + "word " * 19, "{n} " + "canción " * 11)}
WORKBOOK = Path(__file__).parents[1] / "tests" / "word_lists" / "weeks.xlsx"
RUNS = 20


def filled(unit, size):
    data = bytearray(START.encode())
    for n in count():
        if len(data) + len(piece := unit.format(n=n).encode()) > size:
            break
        data += piece
    return bytes(data)


def unclosed_tags(attributes):
    names = " ".join(f"a{n}" for n in range(attributes))
    tags = "".join(f"<b id={n} {names}>" for n in range(500))
    return f"{START}a,</i><p>{tags}{'<p>x' * 490}".encode()


def workbook(rows):
    """A workbook of the tests, with the pieces of XML in `rows` as one of its sheets."""
    data, replaced = BytesIO(), "xl/worksheets/sheet3.xml"
    with ZipFile(WORKBOOK) as old, ZipFile(data, "w", ZIP_DEFLATED) as new:
        for name in set(old.namelist()) - {replaced}:
            new.writestr(name, old.read(name))
        with new.open(replaced, "w") as sheet:
            for piece in ("<worksheet><sheetData>", *rows, "</sheetData></worksheet>"):
                sheet.write(piece.encode())
    return data.getvalue()


def hostile_files():
    attributes = " ".join(f"a{n}" for n in range(100_000))
    corners = '<row r="1"><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
    return {
        "500 open tags with 30 attributes each": unclosed_tags(30),
        "500 open tags with 12 attributes each": unclosed_tags(12),
        "one tag with 100,000 attributes": f"{START}a,</i><b {attributes}>x".encode(),
        "a workbook with two far corners": workbook([corners]),
        "a workbook of a million rows": workbook(
            ["<row><c><v>1</v></c><c><v>2</v></c></row>" * 1000] * 1000
        ),
    }


def read(data):
    """The child's seconds of CPU, the megabytes that this process gained, and the outcome."""
    spent, memory = children_seconds(), psutil.Process().memory_info().rss
    try:
        outcome = f"{len(run_in_child('list', read_file, data, 'list').pairs)} pairs"
    except Refused as refused:
        outcome = refused.reason
    return children_seconds() - spent, (psutil.Process().memory_info().rss - memory) / 1e6, outcome


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def reading(largest):
    print(f"A list of four pairs takes {read(START.encode())[0]:.2f} s.\n")
    print(f"| File | Seconds for {largest // 8192} KiB | For {largest // 1024} KiB | Outcome |")
    print("|---|---|---|---|")
    for name, unit in FILES.items():
        small, _, _ = read(filled(unit, largest // 8))
        large, _, outcome = read(filled(unit, largest))
        print(f"| {name} | {small:.2f} | {large:.2f} | {outcome} |")
    print("\n| File | kB | Seconds | MB that the bot gains | Outcome |\n|---|---|---|---|---|")
    for name, data in hostile_files().items():
        seconds, gained, outcome = read(data)
        print(f"| {name} | {len(data) // 1000} | {seconds:.2f} | {gained:.1f} | {outcome} |")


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
    logging.disable(logging.WARNING)  # one for each child that reaches a limit
    reading(int(sys.argv[1]) * 1024 if sys.argv[1:] else MOST_BYTES)
    tune_garbage_collector()  # as the bot does
    asyncio.run(dealing())


if __name__ == "__main__":
    main()
