"""Where a table is shown: in a channel, or in a message that only its player sees."""

from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.view import View
from bot.store.tables import ChosenRow


@dataclass(frozen=True, slots=True)
class Summary:
    """The last scene of a game: its result."""

    view: View


Scene = Lobby | View | Summary


def is_last(scene: Scene) -> bool:
    """Whether the table closes once this scene is shown."""
    return isinstance(scene, Summary) or (isinstance(scene, Lobby) and scene.closed is not None)


class Frame(NamedTuple):
    """What one request shows."""

    scene: Scene
    deadline: float | None = None  # when the lobby or the turn ends
    row: ChosenRow | None = None  # the mover's letter key
    problem: Refused | None = None  # why the mover's last tap turned no card


class OutOfReach(Exception):
    """A private message cannot be changed until its player taps it again."""


class Tap(Protocol):
    """A press on one of the board's buttons. The board can be changed by answering it."""

    @property
    def message_id(self) -> int | None: ...

    async def acknowledge(self) -> None:
        """Answers without changing the board, unless it is answered already."""

    async def show(self, post: Any) -> bool:
        """Replaces the board with a message. Returns whether Discord accepted it."""


class Display(Protocol):
    async def show(self, frame: Frame) -> None:
        """Returns once Discord has accepted it."""

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        """Answers `tap` with the next scene, or only acknowledges it if that is `delayed`."""

    # The rest is about the table's channel. A display without one keeps these defaults.

    async def gateway_is_alive(self) -> bool:
        """Whether every move made up to now has certainly reached the table."""
        return True

    async def ping(self) -> bool:
        """Whether the next frame will be a new message that mentions the mover."""
        return False

    async def hint(self, turn: int, topic: Hashable, text: str) -> None:
        """Explains a refused move. Each `topic` is explained at most once in a turn."""
        return

    async def give_up(self, refusal: Refused) -> None:
        """Removes a board that can no longer be updated, and says why if it can."""
        return

    async def close(self) -> None:
        """Deletes what is left after the last scene."""
        return

    def move_down(self) -> None:
        """The next scene will be posted at the bottom of the channel. Refuses if called often."""
        return

    def delete_at_deal(self, delete: Callable[[], Coroutine[object, object, None]]) -> None:
        """Notes how to delete a private message that would otherwise stay under the board."""
        return

    def panel_opened(self) -> None:
        """Notes that the host has a private message below the lobby."""
        return

    def message_posted(self, message_id: int, height: int) -> None:
        """Notes a new message in the channel, and how high it is on a phone."""
        return

    def messages_deleted(self, message_ids: set[int]) -> bool:
        """Notes deleted messages, and returns whether the board was among them."""
        return False

    def tidy(self, message_id: int, *, refused: bool = False) -> None:
        """Deletes a typed move later, together with others, to save requests."""
        return

    def permissions_changed(self) -> bool:
        """Whether the board must be drawn again because of the bot's new permissions."""
        return False
