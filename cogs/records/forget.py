"""`/pelman forget`."""

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Control, Post, button
from bot.discord_ui.server.jobs import run_due_jobs
from bot.game.refusal import Refused
from bot.live.work_queue import requested_by
from bot.records.forgetting import forget
from bot.text.catalogue import Words


class Forget(PelmanCog):
    @app_commands.command(name="forget")
    async def offer(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            await self._require_unseated(context)
            buttons = confirmation_buttons(context.words, "forget")
            await context.reply(Post(context.words("forget.confirm"), buttons))

    @control("forget")
    async def delete(self, context: Context) -> None:
        await self._require_unseated(context)  # they may have joined a table since the question
        await self.services.parties.withdraw(context.guild_id, context.user_id)
        with requested_by(context.guild_id, context.user_id):  # it searches each automatic copy
            await forget(self.services.db, context.guild_id, context.user_id)
        await self.services.registry.anonymise(context.guild_id, context.user_id)
        self.services.tournaments.reload(context.guild_id)
        run_due_jobs(self.services.client)
        await context.update(context.words("forget.done"))

    @control("forget_not")
    async def keep(self, context: Context) -> None:
        await context.update(context.words("forget.kept"))

    async def _require_unseated(self, context: Context) -> None:
        if await self.services.registry.seated_at(context.guild_id, context.user_id):
            raise Refused("forget_while_seated")


def confirmation_buttons(words: Words, action: str, *arguments: object) -> list[Control]:
    """`Delete`, which runs `action`, and `Keep`."""
    danger = discord.ButtonStyle.danger
    return [
        button(words("forget.button.delete"), action, *arguments, style=danger),
        button(words("forget.button.keep"), "forget_not"),
    ]
