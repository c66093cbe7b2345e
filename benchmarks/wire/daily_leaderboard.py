"""The daily leaderboard after a year of 1,000 players a day, with the default limits.

One finished deal is copied for 365 days. Each day's players are 1,000 of 5,000 members. A page is
timed from the command or the press until Discord has it, and the figure is the slowest kind of
page's median. A flip's delay is how much longer the 95th percentile of 40 taps a second takes while
pages are asked for without a pause.
"""

import asyncio
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from statistics import median

from benchmarks.wire.idle_boards import begin_daily, copy_rows
from benchmarks.wire.rig import PATIENCE_SECONDS, rig
from tests.wire.racing import WireRacer

DAYS, PLAYERS_A_DAY, MEMBERS, RACERS, TAPS, TAPS_A_SECOND = 365, 1000, 5000, 40, 300, 40


def add_year(path, days):
    """Every member has more points than the one real player, who is therefore on the last page."""

    def copies(count):
        db.execute("DELETE FROM copies")
        db.executemany("INSERT INTO copies VALUES (?)", zip(range(1, count + 1)))

    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TEMP TABLE copies (number)")
        copies(days - 1)
        copy_rows(db, "races", id="id - number", day="date(day, -number || ' days')", ended="1")
        copies(days * PLAYERS_A_DAY)
        copy_rows(
            db,
            "attempts",
            id="-number",
            race_id=f"race_id - (number - 1) / {PLAYERS_A_DAY}",
            user_id=f"1 + number % {MEMBERS}",
            turns="turns + number % 9",
        )
        copies(MEMBERS)
        copy_rows(db, "members", user_id="number", name="'Player ' || number")
        copy_rows(db, "scores", user_id="number", score="11 + abs(random() % 700)")


async def ask_for_pages(person, channel, times):
    async def timed(kind, interaction):
        await interaction.answered(PATIENCE_SECONDS)
        times[kind].append(time.monotonic() - interaction.at)
        return interaction.reply

    while True:
        for period in ("all", "month", "season"):
            asked = person.slash(channel, "pelman leaderboard", by="daily", period=period)
            page = await timed(period, asked)
            for label in ("My place", "Previous"):
                await timed((period, label), person.click(page, label))
        await timed("today", person.slash(channel, "pelman daily"))
        await timed("stats", person.slash(channel, "pelman stats"))


async def tap(racer):
    began = time.monotonic()
    await racer.tap()
    return time.monotonic() - began


async def rows(share):
    days, taps, times = round(DAYS * share), round(TAPS * share), defaultdict(list)
    async with rig(tables=0, guilds=0, limited=True) as bench:
        channel, ann = await begin_daily(bench)
        await ann.finish()
        await bench.bot.stop()
        add_year(bench.bot.database, days)
        await bench.bot.start()
        racers = [WireRacer(bench.server.person(f"Racer {n}")) for n in range(RACERS)]
        for racer in racers:
            await racer.open(racer.person.slash(channel, "pelman daily"))

        async def p95():
            delays = await bench.play(racers, flips=taps, per_second=TAPS_A_SECOND, move=tap)
            return 1000 * delays.seconds[taps * 95 // 100]

        quiet = await p95()
        asking = asyncio.create_task(ask_for_pages(ann.person, channel, times))
        delay = max(0, await p95() - quiet)
        if not asking.cancel():
            await asking  # raises its error
    name = f"Daily leaderboard, {days} days of {PLAYERS_A_DAY:,} players"
    slowest = 1000 * max(map(median, times.values()))
    yield f"{name}: slowest page", f"{slowest:.1f} ms", "50 ms", slowest <= 50
    yield f"{name}: a flip's delay during pages, p95", f"{delay:.1f} ms", "10 ms", delay <= 10
