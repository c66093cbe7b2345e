"""Deals that give every player the same luck, and what perfect memory scores on them.

Such a deal is an order of cards. Whichever unseen spot a player turns gets the next card in that
order, and keeps it. Each card must have exactly one partner: with four of a kind, a player can
beat par by leaving a known pair on the table.
"""

from collections.abc import Hashable, Iterator, Sequence
from enum import StrEnum

from bot.game.cards import Card
from bot.game.matching import Matching


class Mark(StrEnum):
    """How a turn went. A player who finishes is over par by their number of `LOST` turns."""

    PAIR = "p"
    MISS = "m"  # perfect memory would have needed this turn too
    LOST = "x"


def par(order: Sequence[Card], matching: Matching) -> int:
    """The turns that perfect memory takes."""
    return len(order) // 2 + _misses_left(order, matching)[0]


def marks(order: Sequence[Card], matching: Matching, spots: Sequence[Hashable]) -> Iterator[Mark]:
    """A mark for each turn of a player who turned `spots`, two in each turn."""
    misses_left = _misses_left(order, matching)
    cards: dict[Hashable, Card] = {}
    for turn in zip(spots[::2], spots[1::2], strict=False):
        before = misses_left[len(cards)]
        for spot in turn:
            if spot not in cards:
                cards[spot] = order[len(cards)]
        if matching.matches(*(cards[spot] for spot in turn)):
            yield Mark.PAIR
        else:
            yield Mark.MISS if misses_left[len(cards)] < before else Mark.LOST


def _misses_left(order: Sequence[Card], matching: Matching) -> list[int]:
    """For each number of cards seen when a turn begins, how often perfect memory still misses."""
    position = {matching.kind(card): index for index, card in enumerate(order)}
    left = [0] * (len(order) + 1)
    for index in reversed(range(len(order))):
        partner = position[matching.wants(order[index])]
        if partner <= index:  # its partner has been seen, so the turn takes the pair
            left[index] = left[index + 1]
        else:  # the turn also shows the next card, which may be its partner
            left[index] = left[index + 2] + (partner != index + 1)
    return left
