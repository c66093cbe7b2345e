"""One player's totals for one period, and the score that they give on each leaderboard."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self, assert_never

from bot.game.seats import Tally
from bot.standings.rules.counting import Outcome, Solo

PROVISIONAL_GAMES = 5
FEWEST_CHANCES = 20

# A score made of two numbers multiplies the first by this. The second is always far smaller.
_FIRST_WEIGHT = 10**10

# A tournament's score for finishing above a whole table. Half of one opponent's share of it is a
# whole number at every table of 2 to 6, so scores add up and compare exactly.
WIN = 120


class Ranking(StrEnum):
    POINTS = "points"
    WINS = "wins"
    RATING = "rating"
    RECALL = "recall"
    SOLO = "solo"


class Skill(NamedTuple):
    """A rating, its standard deviation, and the number of games that it is based on."""

    rating: int = 1000
    doubt: float = 150.0
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True, slots=True)
class Totals:
    """`wins` includes the `shared` ones. `skill` is as it stood after the period's last game."""

    rounds: int = 0
    points: int = 0
    chances: int = 0
    recalled: int = 0
    games: int = 0
    wins: int = 0
    shared: int = 0
    skill: Skill = Skill()  # noqa: RUF009
    solo: Solo | None = None  # the best classic game

    def with_round(self, tally: Tally) -> Self:
        return replace(
            self,
            rounds=self.rounds + 1,
            points=self.points + tally.points,
            chances=self.chances + tally.chances,
            recalled=self.recalled + tally.recalled,
        )

    def with_game(self, outcome: Outcome, skill: Skill) -> Self:
        return replace(
            self,
            games=self.games + 1,
            wins=self.wins + (outcome in (Outcome.WON, Outcome.SHARED)),
            shared=self.shared + (outcome is Outcome.SHARED),
            skill=skill,
        )

    def with_solo(self, solo: Solo) -> Self:
        return replace(self, solo=min(solo, self.solo or solo))

    @property
    def record(self) -> tuple[int, int, int]:
        """Games won outright, shared and lost."""
        return self.wins - self.shared, self.shared, self.games - self.wins

    @property
    def recall(self) -> int:
        """In thousandths. Smaller differences do not change a player's place."""
        return round(1000 * self.recalled / self.chances) if self.chances else 0

    def score(self, ranking: Ranking) -> int | None:
        """Higher is better, equal scores share a place, and None is not on the board."""
        match ranking:
            case Ranking.POINTS:
                return self.points if self.rounds else None
            case Ranking.WINS:
                return self.wins * _FIRST_WEIGHT - self.shared if self.games else None
            case Ranking.RATING:
                settled = not self.skill.provisional
                return settled * _FIRST_WEIGHT + self.skill.rating if self.games else None
            case Ranking.RECALL:
                return self.recall if self.chances >= FEWEST_CHANCES else None
            case Ranking.SOLO:
                # To the tenth of a second, as it is shown.
                return (
                    -(self.solo.turns * _FIRST_WEIGHT + self.solo.millis // 100)
                    if self.solo
                    else None
                )
        assert_never(ranking)
