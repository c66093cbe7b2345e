"""Shows a table in a message that only its player sees."""

from collections.abc import Awaitable, Callable

from bot.discord_ui.board.emoji import with_emoji_names
from bot.discord_ui.board.taps import BoardTap, Taps
from bot.discord_ui.message import Post
from bot.game.view import View
from bot.tables.display import Display, Frame, OutOfReach, Summary, Tap


class PrivateDisplay(Display):
    """Such a message can be changed only through a tap on it. Set `compose` before each tap's move.

    It has one message at a time, because an earlier one would keep its cards face up.
    """

    def __init__(self) -> None:
        self.compose: Callable[[View | Summary], Awaitable[Post]] | None = None
        self._taps = Taps()

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        earlier = self._taps.latest
        same_message = earlier and tap.message_id and earlier.message_id in (None, tap.message_id)
        await self._taps.answer(tap, delayed=delayed)
        if isinstance(earlier, BoardTap) and not same_message:
            await earlier.delete()

    async def show(self, frame: Frame) -> None:
        scene = frame.scene
        if not (self.compose and self._taps.latest and isinstance(scene, View | Summary)):
            raise OutOfReach
        # An emoji may have just been deleted.
        named = with_emoji_names(scene) if isinstance(scene, View) else None
        fallback = await self.compose(named) if named else None
        if not await self._taps.show(await self.compose(scene), fallback=fallback):
            raise OutOfReach
