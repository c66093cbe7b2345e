"""How a party was opened and how it ended. None of it tells where a card lies."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from bot.game.powers import Act
from bot.game.seats import Person, alias_of

MOST_UNPLAYED = 3  # scheduled parties in a row. The schedule then pauses until someone plays one
ROUNDS, SECONDS = 4, 8  # by default. The seconds are those of a question


class Terms(NamedTuple):
    """What a member chooses when they start a party."""

    pack: str
    rounds: int = ROUNDS
    seconds: int = SECONDS


class Opening(NamedTuple):
    """Where and when a party is. `starter` is None if the server's schedule started it."""

    guild_id: int
    channel_id: int
    starter: Person | None
    starts_at: float
    terms: Terms
    id: int = 0
    starter_key: int | None = None  # as it was loaded: their id, or their alias if forgotten

    def is_by(self, user_id: int | None) -> bool:
        if self.starter is None or user_id is None:
            return False
        return self.starter.id == user_id or self.starter_key == alias_of(user_id)


class Ending(StrEnum):
    """The values are stored."""

    FINISHED = "finished"
    UNANSWERED = "unanswered"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"
    CHANNEL_LOST = "channel_lost"  # it gives no win, because its leader may have caused it


class Result(NamedTuple):
    id: int
    guild_id: int
    terms: Terms
    ending: Ending
    ended_at: float
    counted: bool
    paused_schedule: bool
    players: int
    missed_words: Counter[tuple[str, str]]
    acts: tuple[Act, ...]
