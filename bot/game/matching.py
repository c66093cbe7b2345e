"""What makes two cards a pair."""

from collections.abc import Hashable
from enum import StrEnum
from functools import lru_cache

from bot.game.cards import Card, Side, Suited


class Matching(StrEnum):
    """Each rule sorts cards into kinds. A card matches any card of the kind that it `wants`."""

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
        """Whether two cards fail to match only because of their colours."""
        return Matching.RANK.matches(first, second) and not self.matches(first, second)


def _kinds(matching: Matching, card: Card) -> tuple[Hashable, Hashable]:
    """The card's own kind, and the kind that it wants."""
    if isinstance(card, Suited):
        return _suited_kinds(matching, card)
    kind = card.pair if isinstance(card, Side) else card
    return kind, kind


@lru_cache(maxsize=256)  # 52 cards under each of three rules
def _suited_kinds(matching: Matching, card: Suited) -> tuple[Hashable, Hashable]:
    same, opposite = (card.rank, card.suit.red), (card.rank, not card.suit.red)
    return {
        Matching.RANK: (card.rank, card.rank),
        Matching.COLOUR: (same, same),
        Matching.ZEBRA: (same, opposite),
    }[matching]
