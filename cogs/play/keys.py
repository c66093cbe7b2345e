"""Moves that are tapped: on a board's keys, or on its cards."""

from collections.abc import Awaitable, Callable

from bot.commands.cog import PelmanCog, Services, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.taps import BoardTap, TapOrder
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.game.refusal import Refused, UnknownMessage
from bot.tables import taps
from bot.tables.table import Table


class Keys(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._order = TapOrder()

    @control("letter")
    async def tap_letter(self, context: Context, table_id: str, row: str, first: str = "1") -> None:
        await self._play(
            context,
            table_id,
            lambda table, _: taps.choose_row(table, context.user_id, row, int(first)),
        )

    @control("number")
    async def tap_number(self, context: Context, table_id: str, column: str) -> None:
        await self._play(
            context,
            table_id,
            lambda table, step: taps.flip_in_row(table, context.user_id, int(column), step),
        )

    @control("card")
    async def tap_card(self, context: Context, table_id: str, label: str) -> None:
        card = Label.parse(label)
        await self._play(
            context,
            table_id,
            lambda table, step: taps.flip_card(table, context.user_id, card, step),
        )

    async def _play(
        self, context: Context, table_id: str, play: Callable[[Table, int], Awaitable[bool]]
    ) -> None:
        """`play` gets the table, and the step that the tapped message shows."""
        message = context.interaction.message
        try:
            async with self._order.of(context):
                table = await table_here(self.services, context, table_id)
                shows_board = await play(table, shown_step(message) if message else 0)
        except Refused as refused:
            if context.warning or isinstance(refused, UnknownMessage):
                raise
            if refused.reason != "stale":  # the game has just ended, as the board is about to show
                await context.reply(context.words.refusal(refused), brief=True)
            return
        if shows_board:
            await table.answer(BoardTap(context))
