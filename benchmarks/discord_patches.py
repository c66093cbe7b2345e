"""What `bot/discord_ui/connection/patches.py` saves when discord.py adds a rate-limit bucket.

The patch uses a private part of discord.py, so it should be removed if it misses its target.
"""

import asyncio
import sys
import time
import timeit
from itertools import count

import discord

from bot.discord_ui.connection import patches

LEAST_MS = 0.2
# 1,000 tables have three rate-limit buckets each.
BUCKETS = 3000


def cost(client):
    """The milliseconds of CPU time for one more bucket."""
    keys = map(str, count())

    def add():
        client.http.get_ratelimit(next(keys))

    for _ in range(BUCKETS):
        add()
    return 1000 * min(timeit.repeat(add, timer=time.process_time, number=20, repeat=7)) / 20


async def main():
    plain, patched = (discord.Client(intents=discord.Intents(guilds=True)) for _ in range(2))
    patches.apply(patched)
    before, after = cost(plain), cost(patched)
    met = before - after >= LEAST_MS
    print("| CPU in discord.py | Figure | Target | Met |\n|---|---|---|---|")
    print(
        f"| A new rate-limit bucket, with 1,000 tables | {after:.3f} ms with the patch,"
        f" {before:.3f} ms without | {LEAST_MS} ms less | {'yes' if met else 'no'} |"
    )
    return not met


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
