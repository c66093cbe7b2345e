"""Which pairs of a word list a player has met, and which of them they missed.

A pair is *missed* when one of its sides is turned first, the other side had been seen, and another
card is chosen. It is *met* when it is missed or taken.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

from bot.game.cards import Card, Side

Pairs = tuple[tuple[str, str], ...]  # the front and the back of each pair of a list

# With fewer, a list's counts would show what one member missed.
FEWEST_PLAYERS_COUNTED = 3
_MOST_MISSED_SHOWN = 5


class PlayedPair(NamedTuple):
    sides: tuple[str, str]
    missed: bool


class Met(NamedTuple):
    """A member's history with one pair."""

    at: float  # when they last met it
    missed: bool  # they have not taken it without a miss since they last missed it


class Progress(NamedTuple):
    """Of a list's `pairs`, how many a member has `met`, and how many they still miss."""

    pairs: int
    met: int
    missed: int


History = Mapping[int, Met]  # by `pair_key`


def pair_key(sides: Iterable[str]) -> int:
    """A number for a pair's text, whatever its capitals and the order of its sides."""
    text = "\n".join(sorted(side.casefold() for side in sides))
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())


def met_in_turn(
    cards: Sequence[Card], first: int, second: int, seen: Collection[int]
) -> PlayedPair | None:
    """The pair that a turn took or missed, if any. Cards are given as indexes of `cards`."""
    side = cards[first]
    if not isinstance(side, Side):
        return None
    partner, other_side = next(
        (index, card)
        for index, card in enumerate(cards)
        if index != first and isinstance(card, Side) and card.pair == side.pair
    )
    if partner != second and partner not in seen:
        return None
    return PlayedPair((side.text, other_side.text), missed=partner != second)


def missed_first(order: Sequence[Card], spots: Sequence[Hashable]) -> list[PlayedPair]:
    """Every pair of a deal `in_order`, for one player who turned `spots`, two in each turn."""
    index_of: dict[Hashable, int] = {}
    missed = set()
    for turn in zip(spots[::2], spots[1::2], strict=False):
        seen = range(len(index_of))
        first, second = (index_of.setdefault(spot, len(index_of)) for spot in turn)
        if (met := met_in_turn(order, first, second, seen)) and met.missed:
            missed.add(pair_key(met.sides))
    pairs = [PlayedPair((a, b), pair_key((a, b)) in missed) for a, b in _texts(order).values()]
    return sorted(pairs, key=lambda pair: not pair.missed)


def corrected(cards: Sequence[Card], now: Mapping[int, tuple[str, str]]) -> tuple[Card, ...]:
    """The same cards, spelt as their list spells them `now`, which is by each dealt `pair_key`."""
    texts = _texts(cards)

    def spelt(card: Side) -> Side:
        dealt = texts[card.pair]
        listed = now.get(pair_key(dealt), dealt)
        new = [text for text in listed if text not in dealt]
        return Side(card.pair, new[0]) if len(new) == 1 and card.text not in listed else card

    return tuple(spelt(card) if isinstance(card, Side) else card for card in cards)


def practice_rank(sides: Iterable[str], history: History) -> tuple[int, float]:
    """Sorts missed pairs first, then those never met, and then those met longest ago."""
    met = history.get(pair_key(sides))
    if met is None:
        return 1, 0
    return 0 if met.missed else 2, met.at


def progress(pairs: Pairs, history: History) -> Progress:
    met = [history[key] for key in map(pair_key, pairs) if key in history]
    return Progress(len(pairs), len(met), sum(each.missed for each in met))


def most_missed(pairs: Pairs, counts: Mapping[int, int]) -> list[tuple[tuple[str, str], int]]:
    """The pairs with the highest `counts`, which are by `pair_key`, and each one's count."""
    counted = Counter({pair: counts.get(pair_key(pair), 0) for pair in pairs})
    return (+counted).most_common(_MOST_MISSED_SHOWN)


def _texts(cards: Sequence[Card]) -> dict[int, list[str]]:
    """The two sides of each pair in a deal, by its number."""
    texts: dict[int, list[str]] = {}
    for card in cards:
        if isinstance(card, Side):
            texts.setdefault(card.pair, []).append(card.text)
    return texts
