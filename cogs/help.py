"""`/pelman rules`."""

import discord
from discord import app_commands

from bot.discord_ui import permissions
from bot.discord_ui.cog import PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.game.options import Options
from bot.text.board import ways_to_flip
from bot.text.rules import how_to_play


class Help(PelmanCog):
    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            await self.explain(context)

    @control("rules")
    async def explain(self, context: Context, *_: str) -> None:
        context.warning = permissions.why_blocked(context.words, context.interaction)
        if table := await self.services.registry.at(context.channel_id):
            options = table.options
        else:
            options = Options.of((await self.services.servers.get(context.guild_id)).defaults)
        typing = self.services.client.intents.message_content
        ways = ways_to_flip(context.words, table.view if table else None, typing=typing)
        await context.reply(how_to_play(context.words, options, ways))
