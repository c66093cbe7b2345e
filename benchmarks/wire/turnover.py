"""Memory when idle, and over 10,000 finished games.

Idle is a bot in 20 servers with no table, once it is ready. Then each server plays one game after
another, with new people each time, from `/pelman start` to the summary. To fit in minutes, one game
in twenty is played out with pictures, results and a chart, on the smallest pack. The rest have a
text board, and end by a player leaving after one flip.

Growth is counted from the end of the first fifth, by when caches have filled.
"""

import asyncio
import re

from benchmarks.wire.rig import memory_row, rig
from tests.playing import flip_of, two_cards
from tests.wire.stored import latest, table_in

GAMES, GUILDS, PLAYED_OUT_EVERY, FLAT_MB = 10_000, 20, 20, 5


async def play(bench, channel, *, whole):
    host, guest = bench.server.person("Ann"), bench.server.person("Bo")
    people = {person.id: person for person in (host, guest)}
    host.slash(channel, "pelman start", pack="pictures", pairs=4, board=("text", "picture")[whole])
    await bench.board(channel, "pelman:deal")
    lobby = channel.message_with("Deal")
    await guest.click(lobby, "Join").answered()
    host.click(lobby, "Deal")
    await bench.board(channel, "pelman:flip")
    mover = people[int(re.match(r"<@(\d+)>", channel.message_with("Flip").content)[1])]
    if whole:
        game_id = table_in(bench.bot.database, channel)
        while True:
            game = latest(bench.bot.database, game_id)
            labels = flip_of(game, *two_cards(game, True)).labels
            mover.type(channel, " ".join(map(str, labels)))
            if len(game.lying) == 2:
                break
            await bench.board(channel, f"**{labels[0]}**")
    else:
        mover.type(channel, "a1")
        await bench.board(channel, "**A1**")
        mover.slash(channel, "pelman leave")
    await bench.board(channel, "pelman:rematch")


async def play_many(bench, channels, count):
    numbers = iter(range(count))

    async def work(channel):
        for number in numbers:
            await play(bench, channel, whole=number % PLAYED_OUT_EVERY == 0)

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
