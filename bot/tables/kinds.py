"""The kinds of table. They differ in their timing and in how their results are recorded."""

from dataclasses import dataclass

from bot.store.games import Recorder, record_standings
from bot.store.races import attempts
from bot.store.tournaments.results import record_tournament_table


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
    hosted: bool = True  # it has a host, who may kick, and its players may vote to stop


ORDINARY = Kind("ordinary", TIMED, record_standings)
TOURNAMENT = Kind("tournament", TIMED, record_tournament_table, hosted=False)
PRIVATE = Kind("private", UNTIMED, attempts.record, hosted=False)  # in a race or a daily deal

KINDS = {kind.name: kind for kind in (ORDINARY, TOURNAMENT, PRIVATE)}
