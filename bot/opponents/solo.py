"""How many turns a perfect player needs alone: one for each pair, and one for each miss."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, prod
from random import Random
from statistics import fmean

from bot.game.options import Options
from bot.opponents.position import Position, cards_of, lucky, outcomes, position_of

# A game with more positions is simulated. With these numbers, each method takes some tens of
# milliseconds, and the classic game is calculated exactly.
MOST_POSITIONS = 2500
CARDS_SIMULATED = 50_000


def perfect_turns(options: Options) -> float:
    """The mean number of turns that a perfect player needs alone, for all rounds together."""
    same_cards = Options(
        pack=options.pack,
        pairs=options.pairs,
        decks=options.decks,
        jokers=options.jokers,
        matching=options.matching,
    )
    return options.rounds * _turns_a_round(same_cards)


@lru_cache(maxsize=256)
def _turns_a_round(options: Options) -> float:
    start = position_of(options)
    few = _most_positions(start) <= MOST_POSITIONS
    return options.cards // 2 + (exact_misses(start) if few else simulated_misses(options))


def _most_positions(start: Position) -> int:
    """How many positions can follow `start`, at most."""
    return prod(
        comb(count + prod(side + 1 for side in family) - 1, count)
        for family, count in Counter(start).items()
    )


def exact_misses(start: Position) -> float:
    @cache
    def misses(position: Position) -> tuple[float, float]:
        """The misses to expect from the start of a turn, and after one more card is shown."""
        from_here = after_draw = 0.0
        for chance, draw, then in outcomes(position):
            later, after_second = misses(then)
            after_draw += chance * later
            if not draw.hit:
                later = after_second + 1 - lucky(then, draw.family)[0]
            from_here += chance * later
        return from_here, after_draw

    return misses(start)[0]


def simulated_misses(options: Options) -> float:
    rule, rng, cards = options.matching, Random(0), cards_of(options)
    numbers = {kind: number for number, kind in enumerate(dict.fromkeys(map(rule.kind, cards)))}
    deal = [(numbers[rule.kind(card)], numbers[rule.wants(card)]) for card in cards]
    deals = (sorted(deal, key=lambda _: rng.random()) for _ in range(CARDS_SIMULATED // len(deal)))
    return fmean(map(_misses, deals))


def _misses(deal: Sequence[tuple[int, int]]) -> int:
    """The misses when these cards are turned in order. Each is its kind and the kind it wants."""
    known = [0] * len(deal)
    misses, open_kind = 0, None
    for kind, wants in deal:
        hit = known[wants] > 0
        if hit:
            known[wants] -= 1
        else:
            known[kind] += 1
        if open_kind is not None:
            misses += wants != open_kind
            open_kind = None
        elif not hit:
            open_kind = kind
    return misses
