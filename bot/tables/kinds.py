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
    min_reveal: bool  # with several seats, a turned card stays up for the host's minimum
    turns_back: bool  # a pair is taken or turned back after the `reveal_seconds` option


TIMED = Timing(turn_limit=True, min_reveal=True, turns_back=True)
UNTIMED = Timing(turn_limit=False, min_reveal=False, turns_back=False)


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # stored with each table
    timing: Timing
    record: Recorder
    display: Callable[[TableKey, MessageIds], Display]  # which also makes the game's summary
    hosted: bool = True  # it has a host, who may kick, and its players may vote to stop
