"""`/pelman forget`."""

import discord
from discord import app_commands

from bot.game.refusal import Refused
from bot.store.forgetting import forget
from cogs.asking import Ask, answering
from cogs.base import PelmanCog, control
from cogs.posts import Post, button


class Forget(PelmanCog):
    @app_commands.command(name="forget")
    async def offer(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            await self._require_unseated(ask)
            danger = discord.ButtonStyle.danger
            controls = [
                button(ask.words("forget.button.delete"), "forget", style=danger),
                button(ask.words("forget.button.keep"), "forget_not"),
            ]
            await ask.tell(Post(ask.words("forget.confirm"), controls))

    @control("forget")
    async def delete(self, ask: Ask) -> None:
        await self._require_unseated(ask)  # they may have sat down since they were asked
        await forget(self.services.db, ask.guild_id, ask.user_id)
        await self.services.floor.anonymise(ask.guild_id, ask.user_id)
        await ask.update(ask.words("forget.done"))

    @control("forget_not")
    async def keep(self, ask: Ask) -> None:
        await ask.update(ask.words("forget.kept"))

    async def _require_unseated(self, ask: Ask) -> None:
        if await self.services.floor.is_seated(ask.guild_id, ask.user_id):
            raise Refused("forget_while_seated")
