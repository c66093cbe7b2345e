"""Moves that are tapped: on a board's keys, or on its cards."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.commands import latecomers
from bot.commands.cog import PelmanCog, Services, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.tap_answers import BoardTap
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.game.refusal import Refused, UnknownMessage
from bot.live.locks import Locks
from bot.tables import taps


class Keys(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._order = Locks()  # keeps each member's taps in the order in which they came

    @control("letter")
    async def tap_letter(self, context: Context, table_id: str, row: str, first: str = "1") -> None:
        await self._play(
            context, table_id, partial(taps.choose_row, row=row, first_column=int(first))
        )

    @control("number")
    async def tap_number(self, context: Context, table_id: str, column: str) -> None:
        await self._flip(context, table_id, int(column))

    @control("card")
    async def tap_card(self, context: Context, table_id: str, label: str) -> None:
        await self._flip(context, table_id, Label.parse(label))

    async def _flip(self, context: Context, table_id: str, card: Label | int) -> None:
        message = context.interaction.message
        step = shown_step(message) if message else 0
        await self._play(context, table_id, partial(taps.flip, card=card, step=step))

    async def _play(
        self, context: Context, table_id: str, play: Callable[..., Awaitable[bool]]
    ) -> None:
        try:
            async with self._order[context.user_id]:
                table = await table_here(self.services, context, table_id)
                moved = display_of(table).has_just_moved(context.interaction)
                shows_board = await play(table, context.user_id, board_moved=moved)
        except Refused as refused:
            if context.warning or isinstance(refused, UnknownMessage):
                raise
            if refused.reason == "stale":  # the game has just ended, as the board is about to show
                return
            played_at = await self.services.registry.at(context.channel_id)
            if not await latecomers.explain(context, played_at, refused):
                await context.reply(context.words.refusal(refused), brief=True)
            return
        if shows_board:
            delayed = not table.board.publisher.busy
            await display_of(table).taps.answer(BoardTap(context), delayed=delayed)
