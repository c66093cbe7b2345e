"""Who sits with whom in a round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise, permutations, product
from math import ceil
from random import Random

from bot.standings.rules.totals import WIN
from bot.tournaments.rules.scoring import total_scores

MOST_TABLES = 25

# Meeting someone again is as bad as meeting someone whose score differs by a whole win.
_REPEAT_COST = WIN**2

Seating = list[tuple[int, ...]]


def table_sizes(people: int, seats: int) -> list[int]:
    """Smallest first. A table has more than `seats` if 25 are too few, or one would sit alone."""
    tables = min(ceil(people / seats), people // 2, MOST_TABLES)
    size, larger = divmod(people, tables)
    return [size] * (tables - larger) + [size + 1] * larger


def seat_at_random(players: Sequence[int], seats: int, rng: Random) -> Seating:
    return [tuple(table) for table in _split(rng.sample(players, len(players)), seats)]


def seat_by_score(
    players: Sequence[int], seats: int, earlier: Sequence[Mapping[int, int]], rng: Random
) -> Seating:
    """Seats similar scores together and avoids repeats. The best table comes first.

    Each of `earlier` is a finished table, with the score of each player at it. With none, the
    seating is random.
    """
    scores = dict.fromkeys(players, 0) | total_scores(earlier)
    meetings = Counter(pair for table in earlier for pair in permutations(table, 2))
    costs = {
        a: {b: (scores[a] - scores[b]) ** 2 + _REPEAT_COST * meetings[a, b] for b in players}
        for a in players
    }
    by_score = sorted(rng.sample(players, len(players)), key=lambda player: -scores[player])
    tables = _split(by_score, seats)
    while sum(_swap_if_better(one, other, costs) for one, other in combinations(tables, 2)):
        pass
    tables.sort(key=lambda table: -sum(scores[player] for player in table) / len(table))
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
