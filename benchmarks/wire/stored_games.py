"""A start with a million finished games in the database, against a start with none.

Each start is timed until a typed move at the one open table has its picture. The two databases are
started in turn, five times each, and the medians are compared. The games are in 2,000 servers, and
have two seats and one action each. The file is in the system's cache, which makes reading it look
cheaper than it is after a reboot, so the bytes read are given too.
"""

import sqlite3
import time
from contextlib import closing
from statistics import median

import psutil

from benchmarks.wire.rig import rig

GAMES, GUILDS, STARTS, MOST_RATIO = 1_000_000, 2_000, 5, 1.2


def add_finished_games(path, count):
    """Copies the options and the first move of the open game."""
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO games"
            " (id, guild_id, rules_version, options, first_dealer, started_at, ended_at)"
            " SELECT id + i, 1 + i % ?, rules_version, options, 0, 1, 2"
            " FROM n, (SELECT * FROM games LIMIT 1)",
            (count, GUILDS),
        )
        file.execute(
            "INSERT INTO seats (game_id, seat, user_id) SELECT id, column1, id + column1"
            " FROM games, (VALUES (0), (1)) WHERE ended_at"
        )
        file.execute(
            "INSERT INTO actions (game_id, step, action)"
            " SELECT id, 1, (SELECT action FROM actions WHERE step = 2) FROM games WHERE ended_at"
        )


async def time_start(bench):
    """Returns the seconds until the table is playable, and the megabytes read until then."""
    began = time.monotonic()
    await bench.bot.start()
    await bench.flip(bench.tables[0])
    seconds = time.monotonic() - began
    counters = getattr(psutil.Process(bench.bot.pid), "io_counters", lambda: None)()
    await bench.bot.stop()
    return seconds, getattr(counters, "read_chars", float("nan")) / 1e6


async def rows(share):
    count = round(GAMES * share)
    async with rig(tables=1, guilds=1) as empty, rig(tables=1, guilds=1) as full:
        await time_start(full)  # the database learns its application
        add_finished_games(full.bot.database, count)
        size = full.bot.database.stat().st_size / 1e6
        starts = [(*await time_start(empty), *await time_start(full)) for _ in range(STARTS)]
    none, read_none, many, read_many = map(median, zip(*starts, strict=True))
    name = f"Start with {count:,} stored games ({size:.0f} MB)"
    figure = f"{many / none:.2f} times as long as with none ({many:.2f} s and {none:.2f} s)"
    yield name, figure, f"{MOST_RATIO} times", many / none <= MOST_RATIO
    yield f"{name}: read", f"{read_many:.0f} MB, and {read_none:.0f} MB with none", "", None
