"""Shows a table in a message that only its player sees."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.discord_ui.board.tap_answers import BoardTap, TapAnswers
from bot.discord_ui.connection.errors import NETWORK_ERRORS, is_refusal
from bot.discord_ui.fallback import with_fallback
from bot.discord_ui.message import Post
from bot.game.refusal import Refused
from bot.game.view import View
from bot.tables.display import Display, Frame, OutOfReach, Summary
from bot.tables.table import Table


class PrivateDisplay(Display):
    """Such a message can be changed only through a tap on it. Set `compose` before each tap's move.

    It has one message at a time, because an earlier one would keep its cards face up.
    """

    def __init__(self) -> None:
        self.compose: Callable[[View | Summary, Refused | None], Awaitable[Post]] | None = None
        self._taps = TapAnswers()
        self._replaced: set[int] = set()  # messages that are deleted, or about to be

    async def answer(self, tap: BoardTap, table: Table) -> None:
        """Answers with the table's next frame, if one is due. Call it at once after the change."""
        if table.board.out_of_reach:
            table.redraw()
        if tap.message_id in self._replaced:
            await tap.delete()  # its move is shown on the newer message
            return
        earlier = self._taps.latest
        if earlier and earlier.message_id and earlier.message_id != tap.message_id:
            self._replaced.add(earlier.message_id)
        await self._taps.answer(tap, delayed=not table.board.publisher.busy)
        if earlier:
            if earlier.message_id is None:
                await earlier.acknowledge()  # waits for its message, which may be the tapped one
            if earlier.message_id is None or earlier.message_id != tap.message_id:
                await earlier.delete()

    async def show(self, frame: Frame) -> None:
        scene = frame.scene
        if not (self.compose and isinstance(scene, View | Summary)):
            raise OutOfReach
        post, tap = await self.compose(scene, frame.problem), self._taps.latest
        if not (tap and await self._taps.through(_show(tap, post))):
            raise OutOfReach


def private_display_of(table: Table) -> PrivateDisplay:
    assert isinstance(table.display, PrivateDisplay)
    return table.display


async def _show(tap: BoardTap, post: Post) -> None:
    """It tries twice, because a private message has no other route."""
    show = partial(with_fallback, tap.context.interaction.client, tap.show, post)
    try:
        await show()
    except NETWORK_ERRORS as error:
        if is_refusal(error):
            raise
        await show()
