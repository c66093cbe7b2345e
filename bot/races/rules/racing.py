"""The rules of races and of the daily deal, apart from the cards."""

from typing import NamedTuple

from bot.game.options import Board, Options
from bot.game.refusal import Refused

DEFAULT_MINUTES = 5
MOST_OPEN_RACES = 5  # that one member has started, in one server
GRACE_SECONDS = 60 * 60  # to finish a daily deal after its day has ended
POINTS_FOR_PAR = 10


def race_options(pack: str = "pictures", pairs: int = 12) -> Options:
    """The options of each player's board. The defaults are those of the daily deal."""
    if Options.of({"pack": pack}).has_suits:
        raise Refused("race_needs_pairs")
    return Options().changed({"board": Board.BUTTONS, "pack": pack, "pairs": pairs})


def daily_points(turns: int, par: int) -> int:
    return max(1, POINTS_FOR_PAR - (turns - par))


class Streak(NamedTuple):
    """Daily deals finished on `days` days in a row. Days are numbered like `date.toordinal`.

    `next_day_ends_at` is by the time zone that the server had on `last_day`. A change of zone can
    shorten or skip a date, so the streak lasts until the next day is over in both zones.
    """

    days: int
    last_day: int
    next_day_ends_at: float

    def length(self, today: int, now: float) -> int:
        """`days`, or 0 once a day has been missed."""
        return self.days if today <= self.last_day + 1 or now < self.next_day_ends_at else 0
