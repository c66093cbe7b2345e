"""Who sits with whom in a round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, combinations, pairwise, permutations, product
from math import ceil
from random import Random

from bot.standings.rules.totals import WIN
from bot.tournaments.rules.scoring import total_scores

MOST_TABLES = 25

# More than all the differences in score at two tables can cost, so that repeats come first.
_REPEAT_COST = 1000 * WIN**2
# For one search. Small tournaments need far fewer, and large ones seldom need a search.
_MOST_SEARCH_STEPS = 8000

Seating = list[tuple[int, ...]]
_Met = Mapping[int, frozenset[int]]  # each player's earlier opponents


def table_sizes(people: int, seats: int) -> list[int]:
    """Smallest first. A table has more than `seats` if 25 are too few, or one would sit alone."""
    tables = min(ceil(people / seats), people // 2, MOST_TABLES)
    size, larger = divmod(people, tables)
    return [size] * (tables - larger) + [size + 1] * larger


def seat_by_score(
    players: Sequence[int],
    seats: int,
    earlier: Sequence[Mapping[int, int]],
    rng: Random,
    later_rounds: int = 0,
) -> Seating:
    """Avoids repeated meetings, and then seats similar scores together. The best table is first.

    Each of `earlier` is a finished table, with the score of each player at it. With none, the
    seating is random. A seating is preferred if `later_rounds` can follow it without a repeat.
    """
    scores = dict.fromkeys(players, 0) | total_scores(earlier)
    by_score = sorted(rng.sample(players, len(players)), key=lambda player: -scores[player])
    seating = _improved_by_swaps(_split(by_score, seats), scores, earlier)
    met = _after(dict.fromkeys(players, frozenset()), earlier)
    for rounds in range(later_rounds, -1, -1):
        if found := _Search(by_score, seats).first(met, rounds, preferred=seating):
            seating = found
            break
    return sorted(seating, key=lambda table: -sum(scores[player] for player in table) / len(table))


class _Search:
    """Looks for a seating without a repeat, which swaps alone can miss. It may give up."""

    def __init__(self, players: list[int], seats: int) -> None:
        self._players = players
        self._sizes = table_sizes(len(players), seats)
        self._steps_left = _MOST_SEARCH_STEPS

    def first(self, met: _Met, later_rounds: int, preferred: Seating) -> Seating | None:
        """`preferred` is tried first, and then those that keep the players most in their order."""
        seatings = self._seatings(self._players, self._sizes, met)
        if preferred and all(met[p].isdisjoint(table) for table in preferred for p in table):
            seatings = chain([preferred], seatings)
        for seating in seatings:
            if not later_rounds or self.first(_after(met, seating), later_rounds - 1, []):
                return seating
        return None

    def _seatings(self, players: list[int], sizes: list[int], met: _Met) -> Iterator[Seating]:
        if not players:
            yield []
        for size in sorted(set(sizes)):
            other_sizes = sizes.copy()
            other_sizes.remove(size)
            for table in self._tables((players[0],), players[1:], size, met):
                others = [player for player in players if player not in table]
                yield from ([table, *rest] for rest in self._seatings(others, other_sizes, met))

    def _tables(
        self, table: tuple[int, ...], others: list[int], size: int, met: _Met
    ) -> Iterator[tuple[int, ...]]:
        """Each way to fill `table` with people who have not met."""
        if len(table) == size:
            yield table
            return
        self._steps_left -= 1 + len(others) // 10  # so that a step takes about the same time
        new = [player for player in others if player not in met[table[-1]]]
        for nth, player in enumerate(new, 1):
            if self._steps_left > 0:
                yield from self._tables((*table, player), new[nth:], size, met)


def _after(met: _Met, tables: Iterable[Iterable[int]]) -> _Met:
    more = dict(met)
    for table in tables:
        for player in more.keys() & table:
            more[player] = more[player].union(table) - {player}
    return more


def _improved_by_swaps(
    tables: list[list[int]], scores: Mapping[int, int], earlier: Sequence[Mapping[int, int]]
) -> Seating:
    meetings = Counter(pair for table in earlier for pair in permutations(table, 2))
    costs = {
        a: {b: (scores[a] - scores[b]) ** 2 + _REPEAT_COST * meetings[a, b] for b in scores}
        for a in scores
    }
    while sum(_swap_if_better(one, other, costs) for one, other in combinations(tables, 2)):
        pass
    return [tuple(table) for table in tables]


def _split(players: list[int], seats: int) -> list[list[int]]:
    ends = accumulate(table_sizes(len(players), seats), initial=0)
    return [players[start:end] for start, end in pairwise(ends)]


def _swap_if_better(one: list[int], other: list[int], costs: dict[int, dict[int, int]]) -> bool:
    """Swaps the first two players whose swap lowers the two tables' cost, if there are any."""

    def cost(player: int, table: Iterable[int], without: int) -> int:
        return sum(costs[player][each] for each in table if each != without)

    for (i, a), (j, b) in product(enumerate(one), enumerate(other)):
        if cost(b, one, a) + cost(a, other, b) < cost(a, one, a) + cost(b, other, b):
            one[i], other[j] = b, a
            return True
    return False
