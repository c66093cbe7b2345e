"""What a perfect player needs to know: how many cards of each family have never been shown.

Where the cards lie and what their faces are does not change the chances, so both are left out. So
are known pairs, because the next player takes them.
"""

from bisect import insort
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from bot.game.cards import Card
from bot.game.options import Options
from bot.game.packs import Pack, deck

# A family is a set of cards that match only each other, and is given as its number of unseen
# cards. Three unseen queens are `(3,)`, and the fourth is then known. If red matches black, each
# colour has its own number, and the smaller comes first.
Family = tuple[int, ...]

# The families that still have an unseen card, sorted.
Position = tuple[Family, ...]

UNSEEN_PAIR: Family = (2,)
HALF_KNOWN_PAIR: Family = (1,)


class Draw(NamedTuple):
    """One result of turning an unseen card. `ways` cards give it.

    `hit` says whether the card matches a known one, and `family` is its family afterwards.
    """

    ways: int
    hit: bool
    family: Family


def cards_of(options: Options) -> list[Card]:
    """A round's cards. Which pairs were dealt is a secret, so any pictures are used for them."""
    pack = options.pack if isinstance(options.pack, Pack) else Pack.PICTURES
    return deck(pack, options.pairs, options.jokers, Random(0)) * options.decks


def position_of(options: Options, shown: Sequence[Card] = ()) -> Position:
    """The position once these cards, taken or not, have been shown."""
    if not options.has_suits:
        copies = list(Counter(map(options.matching.kind, shown)).values())
        unseen_pairs = options.cards // 2 - len(copies)
        return (HALF_KNOWN_PAIR,) * copies.count(1) + (UNSEEN_PAIR,) * unseen_pairs
    rule = options.matching
    unseen = Counter(cards_of(options))
    unseen.subtract(shown)
    kinds: Counter[Hashable] = Counter()
    for card, copies_unseen in unseen.items():
        kinds[rule.kind(card)] += copies_unseen
    sets = {frozenset((rule.kind(card), rule.wants(card))) for card in unseen}
    families = (_family(*(kinds[kind] for kind in sides)) for sides in sets)
    return tuple(sorted(family for family in families if family))


def changed_family(before: Position, after: Position) -> Family:
    """The family of the card that was turned between two positions, as it is in `after`."""
    [family] = Counter(after) - Counter(before)
    return family


def unseen_cards(position: Position) -> int:
    return sum(map(sum, position))


@cache
def known_cards(family: Family) -> int:
    return family[0] % 2 if len(family) == 1 else family[1] - family[0]


@cache
def draws(family: Family) -> tuple[Draw, ...]:
    """The possible results of turning one of its unseen cards. Any hit is first."""
    known = known_cards(family) > 0
    if len(family) == 1:
        return (Draw(family[0], known, _family(family[0] - 1)),)
    fewer, more = family
    larger_colour = Draw(more if known else 2 * more, known, _family(fewer, more - 1))
    if known and fewer:
        return larger_colour, Draw(fewer, False, _family(fewer - 1, more))
    return (larger_colour,)


def after(position: Position, old: Family, new: Family) -> Position:
    families = list(position)
    families.remove(old)
    if new:
        insort(families, new)
    return tuple(families)


def outcomes(position: Position) -> list[tuple[float, Draw, Position]]:
    """Each result of turning an unseen card: its chance, its draw and the next position."""
    unseen = unseen_cards(position)
    return [
        (position.count(family) * draw.ways / unseen, draw, after(position, family, draw.family))
        for family in dict.fromkeys(position)
        for draw in draws(family)
    ]


def lucky(position: Position, opened: Family) -> tuple[float, Position]:
    """The chance that an unseen card matches an open one of this family, and the next position."""
    hit = draws(opened)[0]
    return hit.ways / unseen_cards(position), after(position, opened, hit.family)


def _family(*sides: int) -> Family:
    if max(sides) > 1:
        return tuple(sorted(sides))
    # With one card or none of each colour, colour no longer matters.
    return (sum(sides),) if any(sides) else ()
