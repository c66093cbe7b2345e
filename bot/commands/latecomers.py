"""What is offered to a member who finds a table full, or its cards already dealt."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import ButtonStyle

from bot.discord_ui.board import thread_offer
from bot.discord_ui.context import Context
from bot.discord_ui.message import Control, Post, button
from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.seats import was_dealt_in
from bot.tables.table import Table

_NO_SEAT = ("already_dealt", "game_on", "not_seated", "table_full")


def is_late(table: Table, user_id: int) -> bool:
    """Whether a game that can have a rematch has begun without this member."""
    view = table.view
    return bool(view and table.saved.kind.hosted and not was_dealt_in(view.seats, user_id))


def controls(context: Context, table: Table) -> list[Control]:
    """They go below a message's own. There are none for someone who has a seat, or could have."""
    words, state, offered = context.words, table.saved.state, []
    if late := is_late(table, context.user_id):
        ids, style = (table.key.id, table.key.channel), ButtonStyle.primary
        offered.append(button(words("button.next_game"), "next_game", *ids, style=style, row=2))
    full = isinstance(state, Lobby) and state.is_full and not state.has(context.user_id)
    # The table has the channel, so a party needs a thread.
    if (late or full) and thread_offer.is_possible(context.interaction):
        offered.append(button(words("button.party"), "party", row=2))
    return offered


async def explain(context: Context, table: Table | None, refused: Refused) -> bool:
    """If `refused` leaves the caller without a seat, answers with what they can do instead."""
    offered = controls(context, table) if table and refused.reason in _NO_SEAT else []
    if offered:
        await context.reply(Post(context.words.refusal(refused), offered))
    return bool(offered)


@asynccontextmanager
async def explaining(context: Context, table: Table | None) -> AsyncIterator[None]:
    try:
        yield
    except Refused as refused:
        if not await explain(context, table, refused):
            raise
