"""Times leaderboard pages in a huge server, and what slow work there does to saving a flip."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.game.options import Options
from bot.records import retention
from bot.records.export import csv_files, sheets
from bot.records.forgetting import forget
from bot.standings.rules.counting import Solo
from bot.standings.rules.totals import Ranking, Skill, Totals
from bot.standings.store import game_periods, leaderboards, totals
from bot.standings.text.leaderboard import leaderboard_text
from bot.store import codec
from bot.store.database import Database
from bot.store.schema import prepare
from bot.store.servers import ServerSettings
from bot.text.catalogue import Words
from tests.standings.records import ADA, BO, NOW, PEOPLE, Sitting

SIZES = ((100_000, 10_000), (1_000_000, 100_000))  # results and players
GUILD = 1
REGULAR = 1  # this player is in one game in a hundred
PERIODS = totals.OpenPeriods.at(NOW, 1, ServerSettings())

MOST_PAGE_MS = 50
MOST_DELAY_MS = 10


def fill(path, results, players):
    """Games of four, all in this month and season, so that every board has every player."""
    prepare(path)
    rng = Random(0)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(
            "WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < ?)"
            " INSERT INTO games"
            " (id, guild_id, rules_version, options, first_dealer, started_at, ended_at, ending)"
            " SELECT id, ?, 1, ?, 0, ?4, ?4, 'played_out' FROM n",
            (results // 4, GUILD, codec.dump_options(Options()), NOW),
        )
        file.execute("INSERT INTO sqlite_sequence VALUES ('tables', ?)", (results,))
        file.execute(
            "INSERT INTO seats SELECT id, column1,"
            " iif(column1 = 0 AND id % 100 = 0, ?, (4 * id + column1) % ? + 1), NULL"
            " FROM games, (VALUES (0), (1), (2), (3))",
            (REGULAR, players),
        )
        file.execute(
            "INSERT INTO results SELECT game_id, seat, 1, 8 - seat, 9, 5, 2, 3,"
            " iif(seat, 'lost', 'won'), seat + 1, 1000, 15 - 10 * seat, 0 FROM seats"
        )
        for user in range(1, players + 1):
            member = (GUILD, user, f"Player {user}", f"player{user}")
            file.execute("INSERT INTO members VALUES (?, ?, ?, ?)", member)
            record = invented_totals(rng)
            rows = [totals.to_row(GUILD, user, period, record) for period in PERIODS]
            file.executemany(f"INSERT INTO totals VALUES ({totals.marks(rows[0])})", rows)


def invented_totals(rng):
    return Totals(
        rounds=10,
        points=round(rng.gauss(65, 12)),
        chances=90,
        recalled=rng.randint(10, 90),
        games=10,
        wins=rng.randint(0, 6),
        skill=Skill(round(rng.gauss(1000, 120)), 90, 10),
        solo=Solo(rng.randint(38, 90), rng.randint(60_000, 600_000)),
    )


async def slowest_page(db):
    """Of the first, middle and last of every board, asked for by whoever is last on it."""
    times = []
    for ranking, period in product(Ranking, PERIODS):
        listing = leaderboards.Listing(GUILD, ranking, period)
        last = await leaderboards.page(db, listing, 10**9, 0)
        for number in (1, last.paging.pages // 2, last.paging.pages - 1):
            tries = []
            for _ in range(3):
                start = time.perf_counter()
                page = await leaderboards.page(db, listing, number, last.entries[-1].user_id)
                leaderboard_text(Words(), page)
                await leaderboards.periods_to_offer(db, listing, PERIODS)
                tries.append(1000 * (time.perf_counter() - start))
            times.append(median(tries))
    return max(times)


async def flips_during(db, work):
    """What `work` gives, and the 95th percentile of the time to save a flip meanwhile."""
    table = await Sitting.begin(db, ADA, BO)
    task, times = asyncio.ensure_future(work), []
    while not task.done() or len(times) < 2:
        start = time.perf_counter()
        await table.play("-")
        times.append(1000 * (time.perf_counter() - start))
        await asyncio.sleep(0.005)
    return task.result(), quantiles(times, n=20, method="inclusive")[-1]


async def last_flip(db):
    """The time to save the move that ends a game of twelve, with all its results."""
    times = []
    for _ in range(9):
        table = await Sitting.begin(db, *PEOPLE, guild=GUILD)
        await table.warm_up()
        await table.play("+" * 7)
        start = time.perf_counter()
        await table.clear()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


async def export(db):
    await game_periods.fill_in(db, GUILD, "UTC")
    async for _ in csv_files(db, GUILD, 8 * 2**20, sheets()[0]):
        pass


async def purge_for_a_while(db):
    await retention.note_removal(db, GUILD, NOW)
    purge = asyncio.create_task(retention.purge(db, GUILD))
    await asyncio.sleep(2)
    await retention.cancel_removal(db, GUILD)
    await purge


async def measure(path):
    """Rows of what was measured, its milliseconds and its target."""
    db = await Database.open(path)
    try:
        _, quiet = await flips_during(db, asyncio.sleep(1))
        page, busy = await flips_during(db, slowest_page(db))
        rows = [
            ("Slowest page", page, MOST_PAGE_MS),
            ("Saving the last flip of a game of 12", await last_flip(db), MOST_DELAY_MS),
            ("A flip's delay during pages, p95", max(0, busy - quiet), MOST_DELAY_MS),
        ]
        for name, work in {
            "an export": export,
            "a forget": lambda db: forget(db, GUILD, REGULAR),
            "a purge": purge_for_a_while,
        }.items():
            _, busy = await flips_during(db, work(db))
            rows.append((f"A flip's delay during {name}, p95", max(0, busy - quiet), MOST_DELAY_MS))
        return rows
    finally:
        await db.close()


def main():
    columns = []
    for results, players in SIZES:
        with TemporaryDirectory() as folder:
            path = Path(folder) / "pelman.db"
            fill(path, results, players)
            columns.append(asyncio.run(measure(path)))
    sizes = " | ".join(f"{results:,} results, {players:,} players" for results, players in SIZES)
    print(f"| Leaderboards | {sizes} | Target | Met |\n|---|---|---|---|---|")
    for (name, small, target), (_, large, _) in zip(*columns, strict=True):
        met = "yes" if max(small, large) <= target else "no"
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {target} ms | {met} |")


if __name__ == "__main__":
    main()
