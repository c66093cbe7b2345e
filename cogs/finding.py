"""Finds the table that an interaction is about."""

from bot.game.refusal import Refused
from bot.game.view import View
from bot.tables.requests import require_seat
from bot.tables.table import Table
from cogs import permissions
from cogs.asking import Ask
from cogs.base import Services


async def table_here(services: Services, ask: Ask, table_id: str | None = None) -> Table:
    """The channel's table, which for a control must be the one that its id names.

    If the table cannot be shown the caller is told why, but may still leave or stop it.
    """
    ask.postscript = permissions.obstacle(ask.words, ask.interaction)
    table = await services.floor.at(ask.channel_id)
    if table is None or table_id not in (None, str(table.place.id)):
        raise Refused("no_table" if table_id is None else "stale")
    if table.barred and not ask.postscript:
        table.redraw()
    return table


def seated_view(table: Table, user_id: int) -> tuple[View, int]:
    """The game, and the caller's seat in it."""
    game = table.record.game
    return game.view().settled(), require_seat(game, user_id)
