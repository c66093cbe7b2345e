"""What a moderator, an admin or a starter can do to other people's game or season.

Each use is an `Act`. `bot.store.acts` records it, and `bot.text.acts` shows it.
"""

from enum import StrEnum
from typing import NamedTuple

from bot.game.seats import Person, alias_of


class Power(StrEnum):
    """The values are stored. Each has the message `act.<value>`."""

    KICK = "kick"
    STOP = "stop"
    END_RACE = "end_race"
    STOP_PARTY = "stop_party"
    # In a tournament:
    REMOVE = "remove"
    STOP_TABLE = "stop_table"
    END_EARLY = "end_early"
    CANCEL = "cancel"
    RESIGN = "resign"
    # In a season:
    ERASE = "erase"  # `detail` has the boards on which the player was not behind the admin
    CHOOSE_BOARD = "choose_board"  # `detail` is the new board, and then the old one
    MOVE_END = "move_end"  # `detail` is when the season would have ended, if it was monthly
    CLOSE = "close"
    CLOSE_EARLY = "close_early"  # a season that is or was monthly


class Act(NamedTuple):
    """One use of a power. `by` and `target` have no id once they have been forgotten."""

    power: Power
    by: Person
    target: Person | None = None
    detail: str = ""  # anything more that the power's own rules need
    at: float | None = None  # seconds since 1970, if the power's message or rules need the time
    alias: int | None = None  # of `by`, once they have been forgotten

    def is_by(self, user_id: int) -> bool:
        """Also true after they were forgotten, so that forgetting does not undo an act."""
        return self.by.id == user_id or self.alias == alias_of(user_id)
