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
        self._replaced: set[int] = set()  # messages that are deleted, or about to be

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        if isinstance(tap, BoardTap) and tap.message_id in self._replaced:
            await tap.delete()  # its move is shown on the newer message
            return
        earlier = self._taps.latest
        if earlier and earlier.message_id and earlier.message_id != tap.message_id:
            self._replaced.add(earlier.message_id)
        await self._taps.answer(tap, delayed=delayed)
        if isinstance(earlier, BoardTap):
            if earlier.message_id is None:
                await earlier.acknowledge()  # waits for its message, which may be the tapped one
            if earlier.message_id is None or earlier.message_id != tap.message_id:
                await earlier.delete()

    async def show(self, frame: Frame) -> None:
        scene = frame.scene
        if not (self.compose and self._taps.latest and isinstance(scene, View | Summary)):
            raise OutOfReach
        # There is a second try, because a connection may drop or an emoji have just been deleted.
        post = await self.compose(scene)
        named = with_emoji_names(scene) if isinstance(scene, View) else None
        fallback = await self.compose(named) if named else post
        if not await self._taps.show(post, fallback=fallback):
            raise OutOfReach
