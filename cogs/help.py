"""`/pelman rules`, and the answer to someone who only mentions the bot."""

import logging

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.discord_ui import permissions
from bot.discord_ui.cog import PelmanCog, Services, control
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.context import Context, responding
from bot.discord_ui.lookup import without_bot_mention
from bot.game.options import Options
from bot.text.how_to_move import ways_to_flip
from bot.text.rules import how_to_play

log = logging.getLogger(__name__)

_CALLS_FOR_HELP = {"", "help", "ayuda", "ajuda", "hilfe", "aide", "ヘルプ"}
_POINTERS_A_MINUTE = 3


class Help(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cooldowns: LRUCache[int, app_commands.Cooldown] = LRUCache(1000)  # by channel

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, channel, text = message.guild, message.channel, without_bot_mention(message)
        if guild is None or message.author.bot or text == message.content:
            return
        if "".join(filter(str.isalnum, text)).casefold() not in _CALLS_FOR_HELP:
            return
        if not permissions.in_channel(self.services.client, guild.id, channel.id).send_messages:
            return
        limit = self._cooldowns.setdefault(
            channel.id, app_commands.Cooldown(_POINTERS_A_MINUTE, 60)
        )
        if limit.update_rate_limit(message.created_at.timestamp()):
            return
        words = (await self.services.styles.of(guild.id)).words
        at_table = await self.services.registry.at(channel.id)
        try:
            with urgency(Urgency.NOTICE):
                await channel.send(words("help.at_table" if at_table else "help.no_table"))
        except NETWORK_ERRORS as error:
            log.info("The answer to a mention may not have been sent: %r", error)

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
            options = Options().changed(
                (await self.services.servers.get(context.guild_id)).defaults
            )
        typing = self.services.client.intents.message_content
        ways = ways_to_flip(context.words, table.view if table else None, typing=typing)
        await context.reply(how_to_play(context.words, options, ways))
