"""What the table has been shown this round, before anyone forgets any of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.view import Event, View


class Sighting(NamedTuple):
    """A card still on the table, the turn in which it was last up, and how often it has been."""

    label: Label
    card: Card
    turn: int
    times: int


@dataclass(frozen=True, slots=True)
class Memory:
    """A pure function of a game's views. One serves every computer at the table.

    `sightings` are oldest first. `turn` is the one under way, and `progress` the last that showed
    a new card or took a pair.
    """

    sightings: tuple[Sighting, ...] = ()
    taken: tuple[Card, ...] = ()
    turn: int = 0
    progress: int = 0

    @property
    def idle_turns(self) -> int:
        """How many turns in a row have ended with no new card shown and no pair taken."""
        return max(0, self.turn - self.progress - 1)

    @property
    def opened_new_card(self) -> bool:
        """Whether the turn under way began with a card never shown before."""
        return self.progress == self.turn

    def seeing(self, view: View) -> "Memory":
        """This memory after one more view. Give it the view after every action, in order."""
        if view.news.event is Event.DEALT:
            return Memory(turn=view.turn, progress=view.turn - 1)
        if not view.news.event.turns_a_card:
            return replace(self, turn=view.turn)

        up = {turned.label for turned in view.face_up}
        others = tuple(seen for seen in self.sightings if seen.label not in up)
        if view.news.event is Event.MATCHED:
            taken = self.taken + tuple(turned.card for turned in view.face_up)
            return Memory(others, taken, view.turn, self.turn)
        before = {seen.label: seen for seen in self.sightings if seen.label in up}
        shown = tuple(
            Sighting(label, card, self.turn, self._times(before.get(label)))
            for label, card in view.face_up
        )
        progress = self.turn if len(before) < len(up) else self.progress
        return Memory(others + shown, self.taken, view.turn, progress)

    def _times(self, before: Sighting | None) -> int:
        # A turn's first card is in two views if the second is flipped apart from it.
        return before.times + (before.turn != self.turn) if before else 1
