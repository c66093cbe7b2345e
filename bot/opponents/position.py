"""A table as perfect memory sees it: how many cards of each family have never been shown.

Places and faces make no difference to the odds, so they are left out. So are pairs already known,
since the next to move takes those.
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

# The unseen cards of a set that pair only among themselves. Three unseen queens are `(3,)`, and
# the fourth must be known. Where red pairs with black the colours count apart, the fewer first.
Family = tuple[int, ...]

# The families that still have an unseen card, sorted.
Position = tuple[Family, ...]

UNSEEN_PAIR: Family = (2,)
HALF_KNOWN_PAIR: Family = (1,)


class Draw(NamedTuple):
    """`ways` unseen cards leave their family as `family`. A `hit` matches a card already known."""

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
    """What has become of the family that a card was drawn from."""
    [family] = Counter(after) - Counter(before)
    return family


def unseen_cards(position: Position) -> int:
    return sum(map(sum, position))


@cache
def known_cards(family: Family) -> int:
    return family[0] % 2 if len(family) == 1 else family[1] - family[0]


@cache
def draws(family: Family) -> tuple[Draw, ...]:
    """What turning one of its unseen cards can come to. A hit, if there can be one, is first."""
    known = known_cards(family) > 0
    if len(family) == 1:
        return (Draw(family[0], known, _family(family[0] - 1)),)
    fewer, more = family
    commoner = Draw(more if known else 2 * more, known, _family(fewer, more - 1))
    if known and fewer:
        return commoner, Draw(fewer, False, _family(fewer - 1, more))
    return (commoner,)


def after(position: Position, old: Family, new: Family) -> Position:
    families = list(position)
    families.remove(old)
    if new:
        insort(families, new)
    return tuple(families)


def outcomes(position: Position) -> list[tuple[float, Draw, Position]]:
    """Each thing that an unseen card may be: its chance, its draw and the position it leaves."""
    unseen = unseen_cards(position)
    return [
        (position.count(family) * draw.ways / unseen, draw, after(position, family, draw.family))
        for family in dict.fromkeys(position)
        for draw in draws(family)
    ]


def lucky(position: Position, opened: Family) -> tuple[float, Position]:
    """The chance that an unseen card matches an open one of this family, and what that leaves."""
    hit = draws(opened)[0]
    return hit.ways / unseen_cards(position), after(position, opened, hit.family)


def _family(*sides: int) -> Family:
    if max(sides) > 1:
        return tuple(sorted(sides))
    # With one card or none of each colour, colour no longer matters.
    return (sum(sides),) if any(sides) else ()
