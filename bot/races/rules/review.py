"""What happened on one private board, and why each lost turn was lost."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.game.cards import Card, Side
from bot.game.labels import Label
from bot.game.matching import Matching
from bot.races.rules.equal_luck import Mark, marks

_MATCHING = Matching.RANK  # cards with one partner have no colours


class Place(NamedTuple):
    """A card where it lay. `seen_in` is the latest earlier turn that had shown it."""

    label: Label
    card: Card
    seen_in: int | None


class Turn(NamedTuple):
    """Turns count from 1. `partner` is that of the first card, if it had been seen."""

    number: int
    mark: Mark
    first: Place
    second: Place
    partner: Place | None

    @property
    def missed_a_word(self) -> bool:
        """As a word list counts a miss. With luck, such a turn is not lost."""
        return isinstance(self.first.card, Side) and self.partner not in (None, self.second)


class Transcript(NamedTuple):
    """The order of a deal's cards, and the spots that one player turned, two in each turn."""

    order: tuple[Card, ...]
    spots: tuple[Label, ...]

    def turns(self) -> Iterator[Turn]:
        seen: dict[Label, Place] = {}
        unseen = iter(self.order)
        for index, mark in enumerate(marks(self.order, _MATCHING, self.spots)):
            first, second = (
                seen.get(label) or Place(label, next(unseen), None)
                for label in self.spots[2 * index : 2 * index + 2]
            )
            others = (each for each in seen.values() if each.label != first.label)
            partner = next((p for p in others if _MATCHING.matches(first.card, p.card)), None)
            yield Turn(index + 1, mark, first, second, partner)
            seen |= {each.label: each._replace(seen_in=index + 1) for each in (first, second)}

    def marks(self) -> tuple[Mark, ...]:
        return tuple(marks(self.order, _MATCHING, self.spots))

    def mistakes(self) -> list[Turn]:
        """In each, the partner had been seen, or else one of the two cards was not new."""
        return [turn for turn in self.turns() if turn.mark is Mark.LOST or turn.missed_a_word]
