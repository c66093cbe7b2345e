"""`/pelman forget`."""

import discord
from discord import app_commands

from bot.discord_ui.cog import PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, button
from bot.game.refusal import Refused
from bot.store.forgetting import forget


class Forget(PelmanCog):
    @app_commands.command(name="forget")
    async def offer(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            await self._require_unseated(context)
            danger = discord.ButtonStyle.danger
            controls = [
                button(context.words("forget.button.delete"), "forget", style=danger),
                button(context.words("forget.button.keep"), "forget_not"),
            ]
            await context.reply(Post(context.words("forget.confirm"), controls))

    @control("forget")
    async def delete(self, context: Context) -> None:
        await self._require_unseated(context)  # they may have sat down since they were asked
        await forget(self.services.db, context.guild_id, context.user_id)
        await self.services.registry.anonymise(context.guild_id, context.user_id)
        await context.update(context.words("forget.done"))

    @control("forget_not")
    async def keep(self, context: Context) -> None:
        await context.update(context.words("forget.kept"))

    async def _require_unseated(self, context: Context) -> None:
        if await self.services.registry.is_seated(context.guild_id, context.user_id):
            raise Refused("forget_while_seated")
