"""What is offered to a member who finds a table full, or its cards already dealt."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import ButtonStyle

from bot.commands.cog import Services
from bot.discord_ui.context import Context
from bot.discord_ui.message import Control, Post, button
from bot.game.refusal import Refused
from bot.game.seats import was_dealt_in
from bot.tables.table import Table

_NO_SEAT = ("already_dealt", "game_on", "not_seated", "table_full")


def is_late(table: Table, user_id: int) -> bool:
    """Whether a game that can have a rematch has begun without this member."""
    view = table.view
    return bool(view and table.saved.kind.hosted and not was_dealt_in(view.seats, user_id))


def controls(context: Context, table: Table) -> list[Control]:
    """They go below a message's own. Anyone but a latecomer gets none."""
    label, style = context.words("button.next_game"), ButtonStyle.primary
    next_game = button(label, "next_game", table.key.id, style=style, row=2)
    return [next_game] if is_late(table, context.user_id) else []


async def explain(services: Services, context: Context, refused: Refused) -> bool:
    """If `refused` leaves the caller without a seat, answers with what they can do instead."""
    table = await services.registry.at(context.channel_id) if refused.reason in _NO_SEAT else None
    if offered := table and controls(context, table):
        await context.reply(Post(context.words.refusal(refused), offered))
    return bool(offered)


@asynccontextmanager
async def explaining(services: Services, context: Context) -> AsyncIterator[None]:
    try:
        yield
    except Refused as refused:
        if not await explain(services, context, refused):
            raise
