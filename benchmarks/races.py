"""What practices and long races cost when nobody is playing them.

    python -m benchmarks.races

Practices are played by a forgetful member, and the file's growth is divided by their number.

For races, a bot with 1,000 that last a week, each in a channel of its own, is compared with a bot
that has one. Once every message is posted, both are watched for a minute.
"""

import asyncio
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import psutil

from benchmarks.wire.idle_boards import copy_rows
from bot.game.actions import Flip
from bot.game.dealing import shuffled
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.server_packs import OwnPairs
from bot.game.state import Game
from bot.races.rules.equal_luck import par
from bot.races.rules.racing import MOST_PRACTICES_KEPT, PRIVATE, race_options
from bot.races.store import attempts, practices
from bot.store import codec, games, tables
from bot.store.database import Database
from tests.loopback import BotProcess, Limits, Loopback, until
from tests.wire.racing import WireRacer

RACES, IDLE_SECONDS, MOST_MEGABYTES, MOST_BYTES = 1000, 60, 5, 1000
GUILD, MEMBER, NOW = 10**18, Person(10**18 + 1, "Ann"), 1.9e9
KANA = [chr(code) for code in range(0x3042, 0x3093)]

# The letters and the length of each side, for a word list.
PACKS = {
    "pictures": None,
    "words of 10 letters": (ascii_lowercase, 10),
    "sides of 200 Japanese characters": (KANA, 200),
}


def forgetful_moves(game, rng):
    """The game after each flip, with that flip. It ignores what it knows one time in four."""
    while game.ending is None:
        opened = game.open_card
        choices = [index for index in game.lying if index != opened]
        if opened is not None and rng.random() > 0.25:
            wanted = game.options.matching.wants(game.card_at(opened))
            seen = (each for each in game.seen if each != opened)
            known = [i for i in seen if game.options.matching.kind(game.card_at(i)) == wanted]
            choices = known or choices
        flip = Flip(0, (game.deal.spread.spots[rng.choice(choices)].label,))
        game = apply(game, flip)
        yield game, flip


async def practise(db, sides, rng):
    options, own = race_options("words" if sides else "pictures", 12), None
    if sides:
        pairs = [["".join(rng.choices(sides[0], k=sides[1])) for _ in "ab"] for _ in range(12)]
        own = OwnPairs.of_words(pairs)
    deal = replace(shuffled(options, rng, own=own), in_order=True)
    game = apply(Game.seated(options, (MEMBER,), 0), deal)
    moves = list(forgetful_moves(game, rng))
    async with db.transaction() as tx:
        key = await tables.add_dealt(tx, GUILD, None, PRIVATE, NOW)
        await games.add(tx, key.id, GUILD, game, NOW)
        turns = par(deal.cards, options.matching)
        await practices.add(tx, key.id, (GUILD, MEMBER.id), options, turns, NOW)
        rows = [(key.id, after.step, codec.dump_action(flip)) for after, flip in moves]
        await tx.executemany("INSERT INTO actions VALUES (?, ?, ?)", rows)
        await attempts.record(tx, key.id, GUILD, moves[-2][0], moves[-1][0], NOW)


async def bytes_after_practices(db, sides, count, rng):
    for _ in range(count):
        await practise(db, sides, rng)
    [(used,)] = await db.read(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return used


async def practice_rows():
    for name, sides in PACKS.items():
        with TemporaryDirectory() as folder:
            db, rng = await Database.open(Path(folder) / "pelman.db"), Random(0)
            empty, full, twice = [
                await bytes_after_practices(db, sides, count, rng)
                for count in (0, MOST_PRACTICES_KEPT, MOST_PRACTICES_KEPT)
            ]
            await db.close()
        each = (full - empty) // MOST_PRACTICES_KEPT
        figure = (
            f"{each} bytes. A member's {MOST_PRACTICES_KEPT:,} take {(full - empty) // 1000} KB,"
            f" and {2 * MOST_PRACTICES_KEPT:,} take {(twice - empty) // 1000} KB"
        )
        words = 24 * len(sides[0][0].encode()) * sides[1] if sides else 0
        met = each <= MOST_BYTES + words
        yield f"A finished practice: {name}", figure, "1 KB and its words, bounded", met


def add_races(path, channels):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TEMP TABLE copies (number INTEGER PRIMARY KEY, guild, channel)")
        rows = [(each.guild.id, each.id) for each in channels]
        db.executemany("INSERT INTO copies (guild, channel) VALUES (?, ?)", rows)
        copy_rows(db, "races", id="id + number", guild_id="guild")
        copy_rows(db, "live_races", race_id="race_id + number", channel_id="channel")
        copy_rows(db, "attempts", id="id + number", race_id="race_id + number", guild_id="guild")


@asynccontextmanager
async def bot_with_races(count):
    """Both bots have the same servers and channels. Each race has been finished by one member."""
    with TemporaryDirectory() as folder:
        async with (
            Loopback(limits=Limits.lifted(), retain=False) as server,
            BotProcess(server, Path(folder)) as bot,
        ):
            server.world.ack_seconds = 60
            guilds = [server.world.add_guild() for _ in range(RACES // 10)]
            channels = [server.world.add_channel(guild) for guild in guilds for _ in range(10)]
            await bot.start()
            racer = WireRacer(server.person("Ann"))
            await racer.open(racer.person.slash(channels[0], "pelman race", days=7))
            await racer.finish()
            await bot.stop()
            add_races(bot.database, channels[1:count])
            await bot.start()
            await until(lambda: channels[count - 1].messages, 60 + count)
            await asyncio.sleep(2)
            yield server, bot


async def idle(count):
    """The bot's megabytes after it has been idle, whether it wrote meanwhile, and its requests."""
    async with bot_with_races(count) as (server, bot):
        with closing(sqlite3.connect(bot.database)) as db:
            version = db.execute("PRAGMA data_version").fetchone()
            requests = server.log.counts.total()
            await asyncio.sleep(IDLE_SECONDS)
            wrote = db.execute("PRAGMA data_version").fetchone() != version
        megabytes = psutil.Process(bot.pid).memory_info().rss / 1e6
        return megabytes, wrote, server.log.counts.total() - requests


async def race_rows():
    (base, *_), (megabytes, wrote, requests) = await asyncio.gather(idle(1), idle(RACES))
    name, more = f"{RACES:,} idle races of a week", megabytes - base
    yield f"{name}: memory", f"{more:+.1f} MB", f"{MOST_MEGABYTES} MB", more <= MOST_MEGABYTES
    yield f"{name}: database writes", "some" if wrote else "none", "none", not wrote
    yield f"{name}: requests", requests, 0, requests == 0


async def main():
    missed = False
    print("| Races and practice | Figure | Target | Met |\n|---|---|---|---|")
    for rows in (practice_rows, race_rows):
        async for name, figure, target, met in rows():
            print(f"| {name} | {figure} | {target} | {'yes' if met else 'no'} |", flush=True)
            missed |= not met
    return missed


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
