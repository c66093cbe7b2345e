"""Finding one's way: `/pelman rules` and `/pelman board`."""

import discord
from discord import app_commands

from bot.game.options import Options
from bot.text.board import ways_to_flip
from bot.text.rules import how_to_play
from cogs import permissions
from cogs.asking import Ask, answering
from cogs.base import PelmanCog, control
from cogs.finding import table_here


class Guidance(PelmanCog):
    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            await self.explain(ask)

    @control("rules")
    async def explain(self, ask: Ask, *_: str) -> None:
        ask.postscript = permissions.obstacle(ask.words, ask.interaction)
        if table := await self.services.floor.at(ask.channel_id):
            options = table.options
        else:
            options = Options.of((await self.services.servers.get(ask.guild_id)).defaults)
        typing = self.services.client.intents.message_content
        ways = ways_to_flip(ask.words, table.view if table else None, typing=typing)
        await ask.tell(how_to_play(ask.words, options, ways))

    @app_commands.command()
    async def board(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            table = await table_here(self.services, ask)
            if not ask.postscript:
                self.services.boards.stages[table.place.id].summon()
                table.redraw()
                await ask.tell(ask.words("board.summoned"), brief=True)
