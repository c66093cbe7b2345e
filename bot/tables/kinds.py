"""What a feature says about its kind of table. `bot.client` passes the kinds in."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.store.games import Recorder
from bot.store.messages import MessageIds
from bot.store.tables import TableKey
from bot.tables.display import Display

ORDINARY = "ordinary"  # the name of the kind that a lobby leads to


@dataclass(frozen=True, slots=True)
class Timing:
    turn_limit: bool  # a turn ends after the `turn_seconds` option
    # A pair is taken or turned back after the `reveal_seconds` option. With this number, a miss
    # turns back after so many seconds instead, and a pair stays until the next card.
    miss_seconds: float | None = None


TIMED = Timing(turn_limit=True)
UNTIMED = Timing(turn_limit=False, miss_seconds=60)


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # stored with each table
    timing: Timing
    record: Recorder
    display: Callable[[TableKey, MessageIds], Display]  # which also makes the game's summary
    hosted: bool = True  # it has a host, who may kick, and its players may vote to stop
    movable: bool = False  # if its channel is lost, it waits for `Registry.move` and does not end
