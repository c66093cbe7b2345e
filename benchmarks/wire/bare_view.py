"""The simplest memory game on buttons, as a bot of its own: the yardstick for a tap's CPU time.

It has no rules beyond matching, saves nothing and speaks one language.
"""

import os
import sys
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

FACES = "🍎🍌🍇🍉🥕🍕🍦🍄🐶🐱🐸🐷"


class Card(discord.ui.Button):
    def __init__(self, index, face):
        super().__init__(label=str(index), custom_id=f"card{index}")
        self.index, self.face = index, face

    async def callback(self, interaction):
        turned = self.view.turned
        if len(turned) == 2:
            for card in turned:
                card.label, card.emoji = str(card.index), None
                card.style = discord.ButtonStyle.secondary
            turned.clear()
        turned.append(self)
        self.label, self.emoji, self.style = None, self.face, discord.ButtonStyle.primary
        matched = len(turned) == 2 and turned[0].face == self.face
        text = f"{interaction.user.mention}: {'a pair' if matched else 'your move'}"
        await interaction.response.edit_message(content=text, view=self.view)


class Board(discord.ui.View):
    def __init__(self):
        super().__init__(timeout=None)
        self.turned = []
        for index, face in enumerate(Random(0).sample(FACES * 2, 24)):
            self.add_item(Card(index, face))


class BareBot(discord.Client):
    async def on_message(self, message):
        if message.content == "deal":
            await message.channel.send("Your move", view=Board())


@asynccontextmanager
async def bare_game(boards):
    """Gives `cpu_for_a_tap(taps, per_second)`, which plays the bare game and measures it."""
    from benchmarks.wire.rig import Rig  # not at the top, so that the bare bot does not load it
    from tests.loopback import BotProcess, Limits, Loopback, until

    with TemporaryDirectory() as folder:
        async with (
            Loopback(limits=Limits.lifted(), retain=False) as server,
            BotProcess(server, Path(folder), command=(sys.executable, __file__)) as bot,
        ):
            guild, player, rng = server.world.add_guild(), server.person("Ann"), Random(0)
            channels = [server.world.add_channel(guild) for _ in range(boards)]
            await bot.start(commands=False)
            for channel in channels:
                player.type(channel, "deal")
            await until(lambda: all(channel.bot_messages for channel in channels), 60)
            bench = Rig(server, bot, [channel.bot_messages[0] for channel in channels])

            in_turn = cycle(bench.tables)

            async def tap(board):
                return await bench.tap(player, board, f"card{rng.randrange(24)}")

            async def cpu_for_a_tap(taps, per_second):
                before = bench.cpu_seconds
                some = list(islice(in_turn, taps))
                await bench.play(some, flips=taps, per_second=per_second, move=tap)
                return (bench.cpu_seconds - before) / taps

            await cpu_for_a_tap(boards, 100)  # the first tap on a board does extra work
            yield cpu_for_a_tap


if __name__ == "__main__":
    Route.BASE = os.environ["PELMAN_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["PELMAN_GATEWAY_URL"])
    intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
    BareBot(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])
