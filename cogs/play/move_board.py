"""`/pelman board`: posts the board again at the bottom of the channel."""

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog
from bot.commands.lookup import table_here
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.context import responding
from cogs.party.play import move_party
from cogs.tournaments.standings import board_here


class MoveBoard(PelmanCog):
    @app_commands.command()
    async def board(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            if await move_party(self.services, context) or await board_here(self.services, context):
                return
            table = await table_here(self.services, context)
            if not context.warning:
                display_of(table).move_down()
                table.redraw()
                await context.reply(context.words("board.summoned"), brief=True)
