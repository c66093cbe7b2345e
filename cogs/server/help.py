"""How to start: `/pelman rules`, a greeting in a new server, and the answer to a bare mention."""

import logging

import discord
from cachetools import LRUCache
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services, control
from bot.commands.lookup import without_bot_mention
from bot.discord_ui import permissions
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Control, Post, button
from bot.discord_ui.server.channels import greeting_channel
from bot.discord_ui.server.settings_message import daily_here_button
from bot.game.options import Options
from bot.text.catalogue import Words
from bot.text.how_to_move import ways_to_flip
from bot.text.rules import how_to_play, ways_to_play

log = logging.getLogger(__name__)

_HELP_WORDS = {"", "help", "ayuda", "ajuda", "hilfe", "aide", "ヘルプ"}
_ANSWERS_PER_MINUTE = 3


class Help(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cooldowns: LRUCache[int, app_commands.Cooldown] = LRUCache(1000)  # by channel

    @commands.Cog.listener()
    async def on_mention(self, message: discord.Message) -> None:
        guild, channel, text = message.guild, message.channel, without_bot_mention(message)
        if guild is None or message.author.bot or text == message.content:
            return
        if "".join(filter(str.isalnum, text)).casefold() not in _HELP_WORDS:
            return
        if not permissions.in_channel(self.services.client, guild.id, channel.id).send_messages:
            return
        limit = self._cooldowns.setdefault(
            channel.id, app_commands.Cooldown(_ANSWERS_PER_MINUTE, 60)
        )
        if limit.update_rate_limit(message.created_at.timestamp()):
            return
        words = (await self.services.styles.of(guild.id)).words
        at_table = await self.services.registry.at(channel.id)
        await _send(channel, Post(words("help.at_table" if at_table else "help.no_table")))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if channel := greeting_channel(guild):
            words = (await self.services.styles.of(guild.id)).words
            await _send(
                channel, _welcome(words, words("help.greeting"), daily_here_button(words, row=2))
            )

    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            words = context.words
            if await self.services.registry.at(context.channel_id):
                await context.reply(f"{await self._table_rules(context)}\n\n{ways_to_play(words)}")
            else:
                context.warning = permissions.why_blocked(words, interaction)
                await context.reply(
                    _welcome(words, f"{words('rules.title')}\n{words('help.game')}")
                )

    @control("rules")
    async def explain(self, context: Context, *_: str) -> None:
        await context.reply(await self._table_rules(context))

    async def _table_rules(self, context: Context) -> str:
        """Those of the table in this channel, or else those that a new one would have."""
        context.warning = permissions.why_blocked(context.words, context.interaction)
        if table := await self.services.registry.at(context.channel_id):
            options = table.options
        else:
            options = Options().changed(
                (await self.services.servers.get(context.guild_id)).defaults
            )
        typing = self.services.client.intents.message_content
        ways = ways_to_flip(context.words, table.view if table else None, typing=typing)
        hosted = table is None or table.saved.kind.hosted
        return how_to_play(context.words, options, ways, hosted=hosted)


def _welcome(words: Words, opening: str, *more: Control) -> Post:
    controls = [
        button(words("button.play_daily"), "daily", style=ButtonStyle.success, row=0),
        button(words("button.open_table"), "open_table", style=ButtonStyle.primary, row=0),
        button(words("button.table_rules"), "rules", row=1),
        *more,
    ]
    return Post(f"{opening}\n{ways_to_play(words)}", controls)


async def _send(channel: discord.abc.Messageable, post: Post) -> None:
    try:
        with urgency(Urgency.NOTICE):
            await channel.send(**post.as_new())
    except NETWORK_ERRORS as error:
        log.info("A message that says how to start may not have been sent: %r", error)
