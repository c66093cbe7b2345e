"""Moves that are tapped: on a board's keys, or on its cards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.taps import BoardTap
from bot.discord_ui.cog import PelmanCog, control
from bot.discord_ui.context import Context
from bot.discord_ui.lookup import table_here
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.tables import requests, taps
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

    # Messages from the first release have a `Flip` button, which opened a private picker.

    @control("flip")
    async def open(self, context: Context, table_id: str) -> None:
        (await table_here(self.services, context, table_id)).redraw()
        await context.reply(context.words("picker.replaced"), brief=True)

    @control("row")
    async def choose_row(self, context: Context, table_id: str, row: str) -> None:
        table = await table_here(self.services, context, table_id)
        await taps.choose_row(table, context.user_id, row)
        await context.update(context.words("picker.replaced"))

    @control("place")
    async def choose_place(self, context: Context, table_id: str, place: str, flips: str) -> None:
        table, label = await table_here(self.services, context, table_id), Label.parse(place)
        await requests.flip(table, context.user_id, (label,), after_flips=int(flips))
        done = context.words("flip.done", labels=label)
        await context.update(f"{done} {context.words('picker.replaced')}")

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
