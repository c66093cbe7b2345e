"""Sends each button press, menu choice and form to the method that its id names."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog
from bot.discord_ui.context import responding
from bot.discord_ui.message import parse_control_id, text_on
from bot.game.refusal import Refused, UnknownMessage
from bot.text.limits import MOST_CHARACTERS

_KINDS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router(commands.Cog):
    def __init__(self, cogs: Iterable[PelmanCog]) -> None:
        self._handlers = {name: method for cog in cogs for name, method in cog.controls().items()}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _KINDS or not interaction.data:
            return
        action, arguments = parse_control_id(str(interaction.data.get("custom_id")))
        if action == "doctor":  # `pelman doctor` answers these from its own connection
            return
        if interaction.type is discord.InteractionType.modal_submit:
            del arguments[-1:]  # it only makes each opening's id different
        replies = getattr(self._handlers.get(action), "control_replies", False)
        async with responding(interaction, replies=replies) as context:
            try:
                if action not in self._handlers:
                    raise Refused("stale")
                await self._handlers[action](context, *arguments)
            except UnknownMessage as unknown:
                # Its buttons can never work, so they are taken away.
                message, why = interaction.message, context.words.refusal(unknown)
                if message is None:
                    raise
                text = text_on(message)[: MOST_CHARACTERS - len(why) - len("\n-# ")]
                await context.update(f"{text}\n-# {why}")
