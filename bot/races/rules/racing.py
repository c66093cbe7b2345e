"""The rules of races, duels, the daily deal and practice, apart from the cards."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.options import Board, Options, Value
from bot.game.refusal import Refused

PRIVATE = "private"  # the name of the kind of table at which they are all played

DEFAULT_MINUTES = 5
DUEL_DAYS = 2
DAY_SECONDS = 24 * 60 * 60
MOST_OPEN_RACES = 5  # that one member has started, in one server
GRACE_SECONDS = 60 * 60  # to finish a daily deal after its day has ended
POINTS_FOR_PAR = 10
MOST_INVITATIONS = 7  # to the daily deal, in a row, while nobody plays it
MOST_PRACTICES_KEPT = 500  # for one member, in one server
PLACES_IN_BRIEF = 3  # below a player's own result, and in a day's announcement
MOST_MARKS = 50  # that a result keeps and shows


class RaceKind(StrEnum):
    RACE = "race"
    DUEL = "duel"
    DAILY = "daily"
    PRACTICE = "practice"


class PlaceSoFar(NamedTuple):
    place: int
    players: int


def race_options(pack: str = "pictures", pairs: int | None = None) -> Options:
    """The options of each player's board. The defaults are those of the daily deal."""
    if Options.of({"pack": pack}).has_suits:
        raise Refused("race_needs_pairs")
    chosen: dict[str, Value] = {"board": Board.BUTTONS, "pack": pack}
    return Options().changed(chosen | ({"pairs": pairs} if pairs else {}))


def daily_points(turns: int, par: int) -> int:
    return max(1, POINTS_FOR_PAR - (turns - par))
