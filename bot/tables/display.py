"""Where a table is shown: in a channel, or in a message that only its player sees."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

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
    ping: bool = False  # it should be a new message that mentions the mover


class OutOfReach(Exception):
    """A private message cannot be changed until its player taps it again."""


class Display(ABC):
    @abstractmethod
    async def show(self, frame: Frame) -> None:
        """Returns once Discord has accepted it."""


class InChannel(Display):
    """A display that shares its channel with other messages."""

    @property
    @abstractmethod
    def is_buried(self) -> bool:
        """Whether chat has pushed the top of the board off a phone's screen."""

    @abstractmethod
    def move_below_chat(self) -> None:
        """The next frame will be a new message."""

    @abstractmethod
    def message_posted(self, message_id: int, height: int) -> None: ...

    @abstractmethod
    def messages_deleted(self, message_ids: set[int]) -> bool:
        """Returns whether the board was among them."""

    @abstractmethod
    def permissions_changed(self) -> bool:
        """Returns whether the board must be drawn again."""

    @abstractmethod
    async def close(self, refusal: Refused | None) -> None:
        """Tidies up. After a `refusal`, it also removes the board and says why if it can."""
