"""Memory when idle, and over 10,000 finished games.

Idle is a bot in 20 servers with no table, once it is ready. Then each server plays one game after
another, with new people each time, from `/pelman start` to the summary. To fit in minutes, one game
in forty is for two and is played out, with pictures, results and a chart, on the smallest pack. The
rest are solo games on a text board, which their player leaves after one flip.

Growth is counted from the end of the first fifth, by when caches have filled.
"""

import asyncio

from benchmarks.wire.rig import PATIENCE_SECONDS, memory_row, rig
from tests.playing import flip_of, two_cards
from tests.wire.seeding import Seeded
from tests.wire.stored import latest, table_in

GAMES, GUILDS, PLAYED_OUT_EVERY, FLAT_MB = 10_000, 20, 40, 5


async def deal(bench, channel, people, board):
    host, *guests = people
    host.slash(channel, "pelman start", pack="pictures", pairs=4, board=board)
    await bench.board(channel, "pelman:deal")
    lobby = channel.message_with("Deal")
    for guest in guests:
        await guest.click(lobby, "Join").answered(PATIENCE_SECONDS)
    host.click(lobby, "Deal")
    await bench.board(channel, "pelman:more")


async def play_out(bench, channel):
    people = [bench.server.person(name) for name in ("Ann", "Bo")]
    await deal(bench, channel, people, "picture")
    table = Seeded(
        channel, people, latest(bench.bot.database, table_in(bench.bot.database, channel))
    )
    while table.game.lying:
        for matching in (False, True) if len(table.game.lying) > 2 else (True,):
            flip = flip_of(table.game, *two_cards(table.game, matching))
            table.type(flip)
            await bench.board(channel, *(f"**{label}**" for label in flip.labels))
    await bench.board(channel, "pelman:rematch")


async def walk_out(bench, channel):
    player = bench.server.person("Cy")
    await deal(bench, channel, [player], "text")
    player.type(channel, "a1")
    await bench.board(channel, "**A1**")
    player.slash(channel, "pelman leave")
    await bench.board(channel, "pelman:rematch")


async def play_many(bench, channels, count):
    numbers = iter(range(count))

    async def work(channel):
        for number in numbers:
            await (walk_out if number % PLAYED_OUT_EVERY else play_out)(bench, channel)

    await asyncio.gather(*map(work, channels))
    await asyncio.sleep(1)
    return bench.megabytes


async def rows(share):
    games = round(GAMES * share)
    async with rig(tables=0, guilds=GUILDS) as bench:
        world = bench.server.world
        channels = [world.add_channel(guild) for guild in world.guilds.values()]
        await bench.bot.start()
        await asyncio.sleep(4)
        yield memory_row("idle", bench.megabytes, 100)
        readings = [await play_many(bench, channels, games // 5) for _ in range(5)]
    growth = readings[-1] - readings[0]
    yield (
        f"Memory after every {games // 5:,} of {games:,} finished games",
        f"{', '.join(f'{reading:.1f}' for reading in readings)} MB",
        f"flat: within {FLAT_MB} MB",
        growth <= FLAT_MB,
    )
