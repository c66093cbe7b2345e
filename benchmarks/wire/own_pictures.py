"""What a server's own pictures cost.

Two bots play in alternate rounds, one on classic boards and one on boards of 24 photographs, as in
`flips.py`. For memory, a thousand servers each have a pack of their own and play with it.
"""

import json
import sqlite3
from contextlib import closing
from io import BytesIO
from statistics import median

from PIL import Image, ImageOps

from benchmarks.wire.rig import rig
from bot.demo.sample_pack import sample_cards
from bot.game.packs import pack_value
from bot.game.server_packs import OwnPairs, PicturePack
from bot.uploads.card_faces import card_face

TABLES, ROUNDS, FLIPS_A_ROUND, SERVERS = 50, 8, 125, 1000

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

    servers, megabytes = round(SERVERS * share), []
    for options, jpegs in ({}, ()), (OPTIONS, photographs()):
        async with rig(tables=servers, guilds=servers, **options) as bench:
            await start(bench, jpegs)
            await bench.play(bench.tables, flips=2 * servers, per_second=150)
            megabytes.append(bench.megabytes)
    usual, used = megabytes
    stored = servers * sum(map(len, jpegs)) / 1e6
    yield (
        f"Memory, {servers:,} servers that each play with their own pack",
        f"{used:.0f} MB, against {usual:.0f} MB with classic boards",
        f"a tenth of their {stored:.0f} MB of pictures more",
        used <= usual + stored / 10 if share == 1 else None,
    )
