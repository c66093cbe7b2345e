"""What a feature says about its kind of table. `bot.client` passes the kinds in."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.store.games import Recorder
from bot.store.messages import MessageIds
from bot.store.tables import TableKey
from bot.tables.display import Display

ORDINARY = "ordinary"  # the name of the kind that a lobby leads to


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # stored with each table
    record: Recorder
    display: Callable[[TableKey, MessageIds], Display]  # which also makes the game's summary
    timed: bool = True  # a turn ends after the `turn_seconds` option
    hosted: bool = True  # it has a host, who may kick, and its players may vote to stop
    movable: bool = False  # if its channel is lost, it waits for `Registry.move` and does not end
