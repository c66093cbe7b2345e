"""How to start: `/pelman help` and `rules`, a new server's greeting, and a mention's answer."""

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
from bot.discord_ui.message import Post, button
from bot.discord_ui.server.channels import greeting_channel
from bot.discord_ui.server.settings_message import daily_here_button
from bot.game.options import Options
from bot.game.typed import read_flip_command, read_move
from bot.text.catalogue import Words
from bot.text.how_to_move import ways_to_flip
from bot.text.rules import how_to_play

log = logging.getLogger(__name__)

_ANSWERS_PER_MINUTE = 3


class Help(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cooldowns: LRUCache[int, app_commands.Cooldown] = LRUCache(1000)  # by channel

    @commands.Cog.listener()
    async def on_mention(self, message: discord.Message) -> None:
        guild, channel, text = message.guild, message.channel, without_bot_mention(message)
        starts_with_mention = message.content.startswith("<@") and text.startswith(" ")
        if guild is None or message.author.bot or not starts_with_mention:
            return
        at_table = await self.services.registry.at(channel.id)
        if at_table and (read_move(text) or read_flip_command(text)):
            return
        if not permissions.in_channel(self.services.client, guild.id, channel.id).send_messages:
            return
        limit = self._cooldowns.setdefault(
            channel.id, app_commands.Cooldown(_ANSWERS_PER_MINUTE, 60)
        )
        if limit.update_rate_limit(message.created_at.timestamp()):
            return
        words = (await self.services.styles.of(guild.id)).words
        where = words("help.at_table" if at_table else "help.no_table")
        await _send(channel, Post(f"{words('help.game')}\n{where}"))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if channel := greeting_channel(guild):
            words = (await self.services.styles.of(guild.id)).words
            await _send(channel, _welcome(words, words("help.greeting"), for_admins=True))

    @app_commands.command()
    async def help(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            words, admin = context.words, interaction.permissions.manage_guild
            context.warning = permissions.why_blocked(words, interaction)
            await context.reply(_welcome(words, words("rules.title"), for_admins=admin))

    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            rules = await self._table_rules(context)
            await context.reply(f"{rules}\n{context.words('help.more')}")

    @control("rules", replies=True)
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


def _welcome(words: Words, opening: str, *, for_admins: bool) -> Post:
    lines = [
        opening,
        words("help.game"),
        words("help.ways.party"),
        words("help.ways.table"),
        words("help.ways.daily"),
        words("help.ways.practice"),
        words("help.ways.race"),
        words("help.ways.tournament"),
    ]
    controls = [
        button(words("button.party"), "party", style=ButtonStyle.primary, row=0),
        button(words("button.open_table"), "open_table", style=ButtonStyle.primary, row=0),
        button(words("button.play_daily"), "daily", style=ButtonStyle.success, row=1),
        button(words("button.table_rules"), "rules", row=1),
    ]
    if for_admins:
        lines.append(words("help.settings"))
        controls.append(daily_here_button(words, row=2))
    return Post("\n".join(lines), controls)


async def _send(channel: discord.abc.Messageable, post: Post) -> None:
    try:
        with urgency(Urgency.NOTICE):
            await post.send(channel.send)
    except NETWORK_ERRORS as error:
        log.info("A message that says how to start may not have been sent: %r", error)
