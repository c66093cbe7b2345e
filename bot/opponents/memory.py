"""Every card that has been shown in this round. `forgetting` decides what a computer recalls."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.view import Event, View


class Sighting(NamedTuple):
    """A card still on the table, the turn in which it was last shown, and how often it was."""

    label: Label
    card: Card
    turn: int
    times: int


@dataclass(frozen=True, slots=True)
class Memory:
    """It depends only on a game's views, so all the computers at a table share one.

    `sightings` are oldest first. `turn` is the current turn, and `progress` is the last turn that
    showed a new card or took a pair.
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
        """Whether the current turn began with a card that had never been shown."""
        return self.progress == self.turn

    def seeing(self, view: View) -> "Memory":
        """This memory after one more view. Call it with the view after each action, in order."""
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
        # If a turn's cards are flipped one at a time, the first is in two views but counts once.
        return before.times + (before.turn != self.turn) if before else 1
