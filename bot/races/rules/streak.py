"""Streaks in the daily deal, and the time in which nobody could play."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

_LONG_OUTAGE_SECONDS = 60 * 60


class Outage(NamedTuple):
    """A time in which the bot was offline, or could not save."""

    began: float
    ended: float


def seconds_offline(outages: Iterable[Outage], start: float, end: float) -> float:
    """How much of the time from `start` to `end` is in an outage. Outages may overlap."""
    total = 0.0
    for began, ended in sorted(outages):
        if (until := min(ended, end)) > start:
            total += max(0, until - max(began, start))
            start = until
    return total


def is_excused(outages: Sequence[Outage], start: float, end: float) -> bool:
    """Whether the day from `start` to `end` breaks no streak."""
    at_its_end = any(began < end <= ended for began, ended in outages)
    return at_its_end or seconds_offline(outages, start, end) > _LONG_OUTAGE_SECONDS


class Streak(NamedTuple):
    """Daily deals finished on `days` days in a row. Days are numbered like `date.toordinal`.

    `next_day_ends_at` is by the time zone that the server had on `last_day`. A change of zone can
    shorten or skip a date, so the streak lasts until the next day is over in both zones.
    """

    days: int
    last_day: int
    next_day_ends_at: float

    def length(self, today: int, now: float, excused: Callable[[int], bool]) -> int:
        """`days`, or 0 once a day has been missed that is not `excused`."""
        missed = range(self.last_day + 1, today)
        return self.days if now < self.next_day_ends_at or all(map(excused, missed)) else 0
