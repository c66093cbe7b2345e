"""What an answer earns, and how a party's players are ranked."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from bot.game.seats import Person

POINTS, POINTS_AFTER_HINT = 2, 1
IN_FLIGHT_SECONDS = 0.5  # allowed for a tap that is on its way, at the hint and at the close
ROUNDS_COUNTED = 2
FEWEST_SCORERS = 3  # for a party to count on the leaderboard


class Tap(NamedTuple):
    """A player's first tap in a question. `at` is Discord's time, like the times in `Timing`."""

    person: Person
    card: int
    at: float


class Timing(NamedTuple):
    """When Discord accepted a question and its hint. Each half of a question has `half` seconds."""

    half: float
    asked_at: float
    hinted_at: float | None = None
    closes_at: float = inf

    def with_hint(self, at: float) -> "Timing":
        """A hint that is shown again, on a new board, keeps its first time."""
        return self._replace(hinted_at=self.hinted_at or at, closes_at=at + self.half)

    def in_time(self, tap: Tap) -> bool:
        return tap.at <= self.closes_at + IN_FLIGHT_SECONDS

    def earned(self, tap: Tap) -> "Score":
        """For a right answer."""
        hinted = self.hinted_at is not None and tap.at > self.hinted_at + IN_FLIGHT_SECONDS
        millis = max(0, round(1000 * (tap.at - self.asked_at)))
        return Score(POINTS_AFTER_HINT if hinted else POINTS, millis)


class Score(NamedTuple):
    points: int = 0
    millis: int = 0  # that the right answers took

    @property
    def order(self) -> tuple[int, int]:
        """Lower is better."""
        return -self.points, self.millis


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


class Player(NamedTuple):
    number: int  # in the order of the first answers. It stays when the person is forgotten
    person: Person
    rounds: tuple[Score, ...]
    answered: int = 0
    found: int = 0
    run: int = 0  # of right answers, until a wrong one
    last_question: int = 0  # the number of the last that they answered

    @property
    def score(self) -> Score:
        """Of their best rounds."""
        return total(sorted(self.rounds, key=lambda each: each.order)[:ROUNDS_COUNTED])

    def answering(self, question: int, round_: int, earned: Score) -> "Player":
        rounds, (points, millis) = [*self.rounds], self.rounds[round_]
        rounds[round_] = Score(points + earned.points, millis + earned.millis)
        right = earned.points > 0
        counts = self.answered + 1, self.found + right, self.run + 1 if right else 0
        return Player(self.number, self.person, tuple(rounds), *counts, question)


class Standing(NamedTuple):
    place: int
    person: Person
    score: Score
    number: int  # the player's


def ranked(scores: Sequence[tuple[Player, Score]], cannot_win: int | None = None) -> list[Standing]:
    """Best first. The player numbered `cannot_win` comes after the best of the others."""
    orders = {player.number: (*score.order, 0) for player, score in scores}
    if cannot_win in orders:
        others = [order for number, order in orders.items() if number != cannot_win]
        if not others:
            return [Standing(2, player.person, score, player.number) for player, score in scores]
        orders[cannot_win] = max(orders[cannot_win], (*min(others)[:2], 1))
    places: dict[object, int] = {}
    lines = sorted(scores, key=lambda line: (orders[line[0].number], line[0].number))
    return [
        Standing(places.setdefault(orders[player.number], nth), player.person, score, player.number)
        for nth, (player, score) in enumerate(lines, 1)
    ]
