"""The leaderboards that exist, and where each one's scores are stored."""

from enum import StrEnum
from typing import NamedTuple

from bot.standings.rules.totals import WIN, Ranking

# Added to the points of whoever wins a party, so that wins come first and points break their ties.
PARTY_WIN = 10**9


class Competition(StrEnum):
    """A leaderboard that adds up scores from outside ordinary games. See `scores`."""

    DAILY = "daily"
    TOURNAMENTS = "tournaments"
    PARTY = "party"

    @property
    def parts(self) -> int:
        """How many stored units make one point. Whole numbers keep ties exact."""
        return WIN if self is Competition.TOURNAMENTS else 1


AnyRanking = Ranking | Competition

RANKINGS: dict[str, AnyRanking] = {each.value: each for each in (*Ranking, *Competition)}


class Source(NamedTuple):
    """Parts of a query for one leaderboard. A higher score is better, and null is not listed."""

    table: str
    score: str  # the column
    condition: str  # takes the server's id and the period


def source_of(ranking: AnyRanking, period: str = "= ?") -> Source:
    """`period` is the SQL that tests the period."""
    condition = f"guild_id = ? AND period {period}"
    if isinstance(ranking, Competition):
        return Source("scores", "score", f"{condition} AND competition = '{ranking}'")
    return Source("totals", f"by_{ranking}", condition)
