"""A start with 100,000 unfinished private boards, against a start with one.

One player begins today's deal and turns three cards. In the second database their rows are copied
for 100,000 others. The two are started in turn, five times each. A start is timed until the
player's board is back, memory is read then, and the medians are compared.

Then 2,400 of the others bring back their boards and tap once, four at a time. The bot keeps only
the latest boards in memory, so the last row shows how little the second half of them adds.
"""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median

from benchmarks.wire.rig import rig
from tests.wire.racing import WireRacer

BOARDS, STARTS, TOUCHED, MOST_MEGABYTES, MOST_RATIO = 100_000, 5, 2400, 10, 1.2


def copy_rows(db, table, **changes):
    """Copies a table's rows once for each row of `copies`, with these SQL values replaced."""
    columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, f"original.{column}") for column in columns)
    db.execute(
        f"INSERT INTO {table} ({', '.join(columns)})"
        f" SELECT {values} FROM copies CROSS JOIN {table} AS original"
    )


def add_boards(path, user_ids):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TEMP TABLE copies (number INTEGER PRIMARY KEY, player)")
        db.executemany("INSERT INTO copies (player) VALUES (?)", zip(user_ids))
        for table in ("tables", "games"):
            copy_rows(db, table, id="id + number")
        copy_rows(db, "actions", game_id="game_id + number")
        copy_rows(db, "seats", game_id="game_id + number", user_id="player")
        copy_rows(db, "attempts", id="id + number", user_id="player")
        copy_rows(db, "members", user_id="player")


async def begin_daily(bench):
    """Leaves the bot running, and returns a channel and a player who has a board."""
    server = bench.server
    channel = server.world.add_channel(server.world.add_guild())
    racer = WireRacer(server.person("Ann"))
    await bench.bot.start()
    await racer.open(racer.person.slash(channel, "pelman daily"))
    return channel, racer


async def prepare(bench):
    channel, racer = await begin_daily(bench)
    for _ in range(3):
        await racer.tap()
    await bench.bot.stop()
    return bench, channel, racer


async def time_start(bench, channel, racer):
    began = time.monotonic()
    await bench.bot.start()
    await racer.open(racer.person.slash(channel, "pelman daily"))
    figures = time.monotonic() - began, bench.megabytes
    await bench.bot.stop()
    return figures


async def rows(share):
    count, touched = round(BOARDS * share), round(TOUCHED * share)
    async with (
        rig(tables=0, guilds=0, limited=True) as empty,
        rig(tables=0, guilds=0, limited=True) as full,
    ):
        few, many = await prepare(empty), await prepare(full)
        others = [WireRacer(full.server.person(f"Player {n}")) for n in range(touched)]
        user_ids = [each.person.id for each in others] + list(range(1, count - touched + 1))
        add_boards(full.bot.database, user_ids)
        starts = [(*await time_start(*few), *await time_start(*many)) for _ in range(STARTS)]
        one, base, seconds, megabytes = map(median, zip(*starts, strict=True))
        name, more = f"{count:,} idle private boards", megabytes - base
        yield f"{name}: memory", f"{more:+.1f} MB", f"{MOST_MEGABYTES} MB", more <= MOST_MEGABYTES
        figure = f"{seconds / one:.2f} times as long ({seconds:.2f} s and {one:.2f} s)"
        yield f"{name}: start", figure, f"{MOST_RATIO} times", seconds / one <= MOST_RATIO

        async def touch(waiting):
            for racer in waiting:
                await racer.open(racer.person.slash(many[1], "pelman daily"))
                await racer.tap()

        await full.bot.start()
        added = []
        for half in (others[: touched // 2], others[touched // 2 :]):
            await asyncio.gather(*map(touch, [iter(half)] * 4))
            added.append(f"{full.megabytes - base:+.1f} MB")
        name = f"Memory just after taps on {touched // 2:,} and on {touched:,} of them"
        yield name, " and ".join(added), "", None
