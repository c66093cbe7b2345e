"""Moves that are tapped: on a board's keys, or on its cards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.taps import BoardTap
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.tables import taps
from bot.tables.table import Table


class Keys(PelmanCog):
    @control("letter")
    async def tap_letter(self, context: Context, table_id: str, row: str) -> None:
        async with _explained(context):
            table, _ = await self._tapped(context, table_id)
            await taps.choose_row(table, context.user_id, row)
            await table.answer(BoardTap(context))

    @control("number")
    async def tap_number(self, context: Context, table_id: str, column: str) -> None:
        async with _explained(context):
            table, step = await self._tapped(context, table_id)
            await taps.flip_in_row(table, context.user_id, int(column), step)
            await table.answer(BoardTap(context))

    @control("card")
    async def tap_card(self, context: Context, table_id: str, label: str) -> None:
        async with _explained(context):
            table, step = await self._tapped(context, table_id)
            await taps.flip_card(table, context.user_id, Label.parse(label), step)
            await table.answer(BoardTap(context))

    async def _tapped(self, context: Context, table_id: str) -> tuple[Table, int]:
        """The table, and the step that the tapped message shows."""
        table = await table_here(self.services, context, table_id)
        message = context.interaction.message
        if message is None or table.display.is_old(message.id):
            raise Refused("old_board")
        return table, shown_step(message)


@asynccontextmanager
async def _explained(context: Context) -> AsyncIterator[None]:
    """Wrong taps are common, so their answers must not stay and push the board off the screen."""
    try:
        yield
    except Refused as refused:
        if context.warning:
            raise
        await context.reply(context.words.refusal(refused), brief=True)
