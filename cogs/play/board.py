"""`/pelman board`: posts the board again at the bottom of the channel."""

import discord
from discord import app_commands

from bot.discord_ui.cog import PelmanCog
from bot.discord_ui.context import responding
from bot.discord_ui.lookup import table_here


class MoveBoard(PelmanCog):
    @app_commands.command()
    async def board(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            table = await table_here(self.services, context)
            if not context.warning:
                table.display.move_down()
                table.redraw()
                await context.reply(context.words("board.summoned"), brief=True)
