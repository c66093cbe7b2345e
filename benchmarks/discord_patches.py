"""What each patch in `bot/discord_ui/connection/patches.py` saves.

They use private parts of discord.py, so one that stops saving its target should be removed.
"""

import asyncio
import sys
import time
import timeit
from itertools import count
from types import SimpleNamespace

import discord

from bot.discord_ui.connection import patches

LEAST_MS = 0.05
# 1,000 tables have three rate-limit buckets each.
BUCKETS = 3000


def board():
    """The JSON of a button board with 12 pairs."""
    labels = [[f"{row}{column}" for column in range(1, 5)] for row in "ABCDEF"]
    buttons = [
        [{"type": 2, "style": 2, "label": label, "custom_id": label} for label in row]
        for row in [*labels, ["More"]]
    ]
    rows = [{"type": 1, "components": row} for row in buttons]
    return {
        "id": "1",
        "channel_id": "2",
        "type": 0,
        "content": "",
        "author": {"id": "3", "username": "P", "discriminator": "0", "avatar": None, "bot": True},
        "components": [{"type": 10, "content": "Ada to move"}, *rows],
    }


def costs(client):
    """The milliseconds of CPU time for each piece of work."""
    state, http, message, keys = client._connection, client.http, board(), map(str, count())
    tap = SimpleNamespace(channel=client.get_partial_messageable(2), _state=state)
    answer = {"interaction": {"id": "4"}, "resource": {"type": 7, "message": message}}
    update = discord.InteractionResponseType.message_update
    for _ in range(BUCKETS):
        http.get_ratelimit(next(keys))
    work = {
        "The event for an edit of a board": lambda: state.parsers["MESSAGE_UPDATE"](message),
        "The copy of a board in the answer to a tap": lambda: discord.InteractionCallbackResponse(
            data=answer, parent=tap, state=state, type=update
        ),
        "A new rate-limit bucket, with 1,000 tables": lambda: http.get_ratelimit(next(keys)),
    }
    return {
        name: 1000 * min(timeit.repeat(each, timer=time.process_time, number=20, repeat=7)) / 20
        for name, each in work.items()
    }


async def main():
    plain, patched = (discord.Client(intents=discord.Intents(guilds=True)) for _ in range(2))
    before = costs(plain)
    patches.apply(patched)
    after = costs(patched)
    print("| CPU in discord.py | Figure | Target | Met |\n|---|---|---|---|")
    met = {name: before[name] - after[name] >= LEAST_MS for name in before}
    for name in before:
        figure = f"{after[name]:.3f} ms with the patch, {before[name]:.3f} ms without"
        print(f"| {name} | {figure} | {LEAST_MS} ms less | {'yes' if met[name] else 'no'} |")
    return not all(met.values())


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
