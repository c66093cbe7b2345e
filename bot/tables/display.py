"""What a table needs from the place where it is shown."""

from dataclasses import dataclass
from typing import Protocol

from bot.game.lobby import Lobby
from bot.game.view import View


@dataclass(frozen=True, slots=True)
class Summary:
    """What remains of a game that is over."""

    view: View


Scene = Lobby | View | Summary


class Unreachable(Exception):
    """The scene was not shown, but the same attempt may work shortly."""


class NoPermission(Exception):
    """Nothing can be shown until someone changes a permission or unlocks the thread."""


class Gone(Exception):
    """The channel no longer exists."""


class Display(Protocol):
    async def show(self, scene: Scene, deadline: float | None) -> None:
        """Returns once `scene` is accepted. `deadline` is when the lobby or the turn runs out."""

    async def gateway_is_alive(self) -> bool:
        """Whether every move made up to now has certainly reached the table."""

    async def ping(self, user_id: int) -> None:
        """Tells a player that the table is waiting for them."""

    async def close(self) -> None:
        """Clears up after the last scene."""
