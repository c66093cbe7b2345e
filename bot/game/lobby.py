"""A table before the deal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from bot.game.layouts import Layout
from bot.game.options import Options, Value
from bot.game.presets import choices_in, preset_of, preset_with
from bot.game.refusal import Refused
from bot.game.seats import MOST_SEATS, Computer, Person, Player, alias_of

LOBBY_SECONDS = 15 * 60
ABSENT_HOST_SECONDS = 2 * 60  # after this, any seated player may deal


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
    # The values that the host or the server chose, which a preset keeps. None if not recorded.
    chosen: Mapping[str, Value] | None = field(default=None, hash=False)
    expected: tuple[int, ...] = ()  # who was invited or played the last game, and has not joined
    follows: int | None = None  # the id of the table that this is a rematch or a reopening of
    has_new_host: bool = False
    draft: str = ""  # the host's last drawing, if it was refused

    @property
    def choices(self) -> dict[str, Value]:
        return choices_in(self.options) if self.chosen is None else dict(self.chosen)

    @property
    def preset(self) -> str | None:
        """None if the host's changes have left no preset whole."""
        return preset_of(self.options, self.choices)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.people + (Computer(self.options.level),) * self.options.computers

    @property
    def is_full(self) -> bool:
        return len(self.players) == MOST_SEATS

    @property
    def needs_drawing(self) -> bool:
        options = self.options
        return options.layout is Layout.CUSTOM and options.drawing.count("#") != options.cards

    @property
    def withdrawn(self) -> bool:
        """Whether it closed while its host waited alone for someone. It leaves no message."""
        return bool(self.closed and self.expected) and len(self.people) < 2

    @property
    def starts_by_itself(self) -> bool:
        """Whether it is dealt as soon as everyone who is expected has joined, or it is full."""
        return self.follows is not None and bool(self.expected) and not self.needs_drawing

    def has(self, user_id: int | None) -> bool:
        return any(person.id == user_id for person in self.people)

    def joined(self, person: Person) -> Self:
        if self.has(person.id):
            raise Refused("already_seated")
        if person.id is not None and not self.kicked.isdisjoint({person.id, alias_of(person.id)}):
            raise Refused("kicked")
        expected = tuple(each for each in self.expected if each != person.id)
        return replace(self, people=(*self.people, person), expected=expected)._within_seats()

    def left(self, user_id: int) -> Self:
        if not self.has(user_id):
            raise Refused("not_seated")
        people = tuple(person for person in self.people if person.id != user_id)
        was_host = user_id == self.people[0].id
        return replace(
            self,
            people=people,
            closed=None if people else Closing.EMPTY,
            has_new_host=self.has_new_host or was_host,
            draft="" if was_host else self.draft,
        )

    def without(self, user_id: int) -> Self:
        """The lobby with this person kicked out. They cannot join again."""
        return replace(self.left(user_id), kicked=self.kicked | {user_id})

    def forgetting(self, user_id: int) -> Self:
        """The lobby without this person's id. If they were kicked, their alias keeps them out."""
        kicked = frozenset(alias_of(each) if each == user_id else each for each in self.kicked)
        expected = tuple(each for each in self.expected if each != user_id)
        lobby = self.left(user_id) if self.has(user_id) else self
        return replace(lobby, kicked=kicked, expected=expected)

    def changed(self, changes: Mapping[str, Value]) -> Self:
        """The lobby after the host has chosen these values."""
        options, chosen = self.options.changed(changes), {**self.choices, **changes}
        draft = "" if "drawing" in changes else self.draft
        return replace(self, options=options, chosen=chosen, draft=draft)._within_seats()

    def with_preset(self, name: str) -> Self:
        """A choice that conflicts with the preset is kept, and applies again under another."""
        chosen = self.choices
        return replace(self, options=preset_with(name, chosen), chosen=chosen)._within_seats()

    def replaced_by(self, name: str) -> dict[str, Value]:
        """The choices that apply now, and would not under the preset `name`."""
        now, then = self.options.values(), preset_with(name, self.choices).values()
        return {
            option: value
            for option, value in self.choices.items()
            if now[option] == value != then[option]
        }

    def _within_seats(self) -> Self:
        if len(self.players) > MOST_SEATS:
            raise Refused("table_full", most=MOST_SEATS)
        return self
