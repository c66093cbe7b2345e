"""Finds the table that an interaction is about."""

import re
from functools import partial

import discord

from bot.commands.cog import Services
from bot.discord_ui import permissions
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.board.components import is_open_table
from bot.discord_ui.context import Context
from bot.game.lobby import Lobby
from bot.game.refusal import Refused, UnknownMessage
from bot.store import games, tables
from bot.tables.table import Table


async def table_here(services: Services, context: Context, table_id: str | None = None) -> Table:
    """The channel's table, which for a control must be the one that its id names.

    If the table cannot be shown the caller is told why, but may still leave or stop it.
    """
    context.warning = permissions.why_blocked(context.words, context.interaction)
    table = await services.registry.at(context.channel_id)
    if table is None or table_id not in (None, str(table.key.id)):
        if table_id is None and services.parties.at(context.channel_id):
            raise Refused("party_on", channel=f"<#{context.channel_id}>")
        if table_id is None:
            raise Refused("no_table")
        raise await _why_gone(services, context, int(table_id))
    if isinstance(table.saved.state, Lobby):
        context.on_refusal = partial(_delete_at_deal, table)
    if table.refusal and not context.warning:
        table.redraw()
        # An interaction's permissions show that a missing one is back, but not the other causes.
        if table.refusal.reason not in ("cannot_post", "thread_locked"):
            context.warning = context.words.refusal(table.refusal)
    return table


def _delete_at_deal(table: Table, refused: Context) -> None:
    if isinstance(table.saved.state, Lobby):
        display_of(table).delete_at_deal(refused.delete_reply)


async def _why_gone(services: Services, context: Context, table_id: int) -> Refused:
    """A board is out of date if its table is about to close, or if its game has been played."""
    db, message = services.db, context.interaction.message
    known = await tables.find(db, table_id) or await games.options_of(
        db, table_id, context.guild_id
    )
    return (
        Refused("stale") if known or not (message and is_open_table(message)) else UnknownMessage()
    )


def without_bot_mention(message: discord.Message) -> str:
    """The message's text. Discord offers the bot's role beside the bot, so both are removed."""
    if "<@" not in message.content or message.guild is None:
        return message.content
    own = "|".join(str(each.id) for each in (message.guild.me, message.guild.self_role) if each)
    return re.sub(f"<@[!&]?(?:{own})>", " ", message.content)
