"""What makes two cards a pair."""

from collections.abc import Hashable
from enum import StrEnum
from functools import cache

from bot.game.cards import Card, Suited


class Matching(StrEnum):
    """Each rule sorts cards into kinds; a card pairs with any other of the kind that it wants."""

    RANK = "rank"
    COLOUR = "colour"
    ZEBRA = "zebra"

    def kind(self, card: Card) -> Hashable:
        return _kinds(self, card)[0]

    def wants(self, card: Card) -> Hashable:
        return _kinds(self, card)[1]

    def matches(self, first: Card, second: Card) -> bool:
        return self.wants(first) == self.kind(second)

    def nearly_matches(self, first: Card, second: Card) -> bool:
        """Whether only their colours keep two cards apart."""
        return Matching.RANK.matches(first, second) and not self.matches(first, second)


@cache
def _kinds(matching: Matching, card: Card) -> tuple[Hashable, Hashable]:
    if not isinstance(card, Suited):
        return card, card
    same, opposite = (card.rank, card.suit.red), (card.rank, not card.suit.red)
    return {
        Matching.RANK: (card.rank, card.rank),
        Matching.COLOUR: (same, same),
        Matching.ZEBRA: (same, opposite),
    }[matching]
