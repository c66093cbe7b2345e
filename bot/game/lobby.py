"""A table before the deal."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.game.layouts import Layout
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.game.seats import MOST_SEATS, Computer, Person, Player

LOBBY_SECONDS = 15 * 60


class Closing(StrEnum):
    """Why a lobby closed without a deal."""

    STOPPED = "stopped"
    EMPTY = "empty"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True)
class Lobby:
    """`people` are in the order they joined, and the first is the host."""

    options: Options
    people: tuple[Person, ...]
    kicked: frozenset[int] = frozenset()
    closed: Closing | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return self.people + (Computer(self.options.level),) * self.options.computers

    @property
    def needs_drawing(self) -> bool:
        options = self.options
        return options.layout is Layout.CUSTOM and options.drawing.count("#") != options.cards

    def has(self, user_id: int | None) -> bool:
        return any(person.id == user_id for person in self.people)

    def joined(self, person: Person) -> Self:
        if self.has(person.id):
            raise Refused("already_seated")
        if person.id in self.kicked:
            raise Refused("kicked")
        return replace(self, people=(*self.people, person))._fitting()

    def left(self, user_id: int) -> Self:
        if not self.has(user_id):
            raise Refused("not_seated")
        people = tuple(person for person in self.people if person.id != user_id)
        return replace(self, people=people, closed=None if people else Closing.EMPTY)

    def without(self, user_id: int) -> Self:
        """The lobby with this person kicked out for good."""
        return replace(self.left(user_id), kicked=self.kicked | {user_id})

    def with_options(self, options: Options) -> Self:
        return replace(self, options=options)._fitting()

    def _fitting(self) -> Self:
        if len(self.players) > MOST_SEATS:
            raise Refused("table_full", most=MOST_SEATS)
        return self
