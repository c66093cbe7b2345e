"""Shows a table in a message that only its player sees."""

from collections.abc import Awaitable, Callable

from bot.discord_ui.board.emoji import with_emoji_names
from bot.discord_ui.board.taps import Taps
from bot.discord_ui.message import Post
from bot.game.view import View
from bot.store.tables import ChosenRow
from bot.tables.display import Display, Scene, Summary, Tap


class PrivateDisplay(Display):
    """Such a message can be changed only through a tap on it. Set `compose` before each tap's move.

    A scene that cannot be shown is dropped, and the next tap shows the board as it then is.
    """

    def __init__(self) -> None:
        self.compose: Callable[[View], Awaitable[Post]] | None = None
        self._taps = Taps()
        self._end_shown = False
        self._may_have_lost_scene = True  # for example, just before a crash

    def must_catch_up(self, shown_step: int, step: int) -> bool:
        """Whether a tap must only redraw, because its move could hide a card that nobody saw."""
        self._may_have_lost_scene &= shown_step < step
        return self._may_have_lost_scene

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        await self._taps.answer(tap, delayed=delayed)

    async def show(
        self, scene: Scene, deadline: float | None, row: ChosenRow | None = None
    ) -> None:
        view = scene.view if isinstance(scene, Summary) else scene
        if self.compose and isinstance(view, View) and not self._end_shown:
            named = with_emoji_names(view)  # in case an emoji has just been deleted
            fallback = await self.compose(named) if named else None
            shown = await self._taps.show(await self.compose(view), fallback=fallback)
            self._may_have_lost_scene = not shown
            self._end_shown = shown and view.ending is not None
