"""What a server's own pictures cost.

Two bots play in alternate rounds, one on classic boards and one on boards of 24 photographs, as in
`flips.py`. For memory, a thousand servers each have a pack of their own and play with it. No
picture should outlast its board, so a bot that keeps even one for each server misses the target.
Few flips are made at once, or the figure would be that of the boards that wait to be sent.
"""

import asyncio
import json
import sqlite3
from contextlib import closing
from io import BytesIO
from statistics import mean, median

from PIL import Image, ImageOps

from benchmarks.wire.rig import memory_row, rig
from bot.demo.sample_pack import sample_cards
from bot.game.packs import pack_value
from bot.game.server_packs import OwnPairs, PicturePack
from bot.uploads.card_faces import card_face

TABLES, ROUNDS, FLIPS_A_ROUND, SERVERS = 50, 8, 125, 1000
FLIPS_A_SERVER, AT_ONCE = 3, 8

PACK = [(f"photo {number}", f"{number:016x}") for number in range(24)]
OPTIONS = {"pack": pack_value(PicturePack("photos")), "own": OwnPairs.of_pictures(PACK)}


def photographs():
    """The demo's twelve, and their mirror images."""
    jpegs = list(sample_cards().values())
    return jpegs + [card_face(ImageOps.mirror(Image.open(BytesIO(each)))) for each in jpegs]


async def start(bench, jpegs=()):
    """A decoder ignores the bytes after a JPEG, which here make each server's pictures differ."""
    with closing(sqlite3.connect(bench.bot.database)) as db, db:
        for guild_id in {table.channel.guild.id for table in bench.tables if jpegs}:
            db.execute(
                "INSERT INTO packs (guild_id, name, pairs, of_pictures) VALUES (?, 'photos', ?, 1)",
                (guild_id, json.dumps(PACK)),
            )
            db.executemany(
                "INSERT INTO pictures VALUES (?, ?, ?)",
                (
                    (guild_id, digest, jpeg + b"%d" % guild_id)
                    for (_, digest), jpeg in zip(PACK, jpegs, strict=True)
                ),
            )
    await bench.bot.start()
    await bench.wake()


async def flip_cost(bench):
    before = bench.cpu_seconds
    await bench.play(bench.tables, flips=FLIPS_A_ROUND, per_second=50)
    return (bench.cpu_seconds - before) / FLIPS_A_ROUND


async def rows(share):
    sizes = []
    async with (
        rig(tables=TABLES, guilds=TABLES) as classic,
        rig(tables=TABLES, guilds=TABLES, **OPTIONS) as own,
    ):
        own.server.log.listeners.append(lambda _: sizes.append(len(own.picture)))
        await start(classic)
        await start(own, photographs())
        rounds = range(max(3, round(ROUNDS * share)) + 1)
        _, *costs = [(await flip_cost(own), await flip_cost(classic)) for _ in rounds]
    cost, usual = map(median, zip(*costs, strict=True))
    figure = f"{cost / usual:.2f} ({1000 * cost:.1f} ms against {1000 * usual:.1f} ms)"
    yield "CPU for a flip with photographs, against a classic one", figure, "2", cost <= 2 * usual
    largest = max(sizes) / 1024
    yield "Largest board with photographs", f"{largest:.0f} KiB", "150 KiB", largest <= 150

    servers, jpegs = round(SERVERS * share), photographs()
    async with rig(tables=servers, guilds=servers, **OPTIONS) as bench:
        await start(bench, jpegs)
        before = bench.megabytes
        for _ in range(FLIPS_A_SERVER):
            for first in range(0, servers, AT_ONCE):
                await asyncio.gather(*map(bench.flip, bench.tables[first : first + AT_ONCE]))
        after = bench.megabytes
    yield memory_row(f"{servers:,} servers that each play with their own pack", after, 200)
    gained, one_picture = 1000 * (after - before) / servers, mean(map(len, jpegs)) / 1000
    yield (
        f"Memory gained in {FLIPS_A_SERVER} flips of own pictures, for each server",
        f"{gained:.0f} kB",
        f"{one_picture:.0f} kB, which is one stored picture",
        gained < one_picture if share == 1 else None,
    )
