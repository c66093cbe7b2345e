"""The options of `/pelman start`, and which of them make sense together."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, Self

from bot.game.cards import PICTURES
from bot.game.layouts import Layout
from bot.game.matching import Matching
from bot.game.packs import JOKERS_A_DECK, Pack, deck_size, pack_named, pack_value
from bot.game.refusal import Refused
from bot.game.seats import MOST_SEATS, Level
from bot.game.server_packs import (
    EMOJI,
    FEWEST_PAIRS,
    PICTURE_PAIRS_DEALT,
    PICTURE_PAIRS_ON_BUTTONS,
    WORD_PAIRS_DEALT,
    PicturePack,
    ServerPack,
)

MOST_CARDS_IN_ROWS = 216
MOST_CARDS_IN_SHAPES = 108
MOST_BUTTON_CARDS = 24  # with two in a row, a message's 40 components hold no more
IN_ROWS = (Layout.GRID, Layout.COMPACT)

RANGES = {
    "rounds": (1, 20),
    "pairs": (FEWEST_PAIRS, len(PICTURES)),
    "decks": (1, 4),
    "turn_seconds": (10, 600),
    "reveal_seconds": (2, 60),
    "computers": (0, MOST_SEATS - 1),
}

Value = int | bool | str


class Ties(StrEnum):
    SHARE = "share"
    PLAYOFF = "playoff"


class Mode(StrEnum):
    CLASSIC = "classic"
    SHOW = "show"


class Board(StrEnum):
    PICTURE = "picture"
    TEXT = "text"
    BUTTONS = "buttons"


@dataclass(frozen=True, slots=True)
class Options:
    """The defaults are the classic game. `drawing` is what the host drew for a custom layout."""

    rounds: int = 1
    ties: Ties = Ties.SHARE
    pack: Pack | ServerPack = Pack.STANDARD
    pairs: int = 18
    decks: int = 1
    jokers: bool = False
    matching: Matching = Matching.RANK
    one_flip: bool = False
    layout: Layout = Layout.GRID
    turn_seconds: int = 60
    reveal_seconds: int = 6
    computers: int = 0
    level: Level = Level.NORMAL
    mode: Mode = Mode.CLASSIC
    board: Board = Board.PICTURE
    thread: bool = False
    drawing: str = ""

    @property
    def cards(self) -> int:
        return self.decks * deck_size(self.pack, self.pairs, self.jokers)

    @property
    def has_suits(self) -> bool:
        """Whether the pack is playing cards. Any other has `pairs` pairs, and no colours."""
        return isinstance(self.pack, Pack) and self.pack.contents.has_suits

    @property
    def has_server_pack(self) -> bool:
        return isinstance(self.pack, ServerPack)

    @property
    def has_own_pictures(self) -> bool:
        return isinstance(self.pack, PicturePack)

    @property
    def needs_buttons(self) -> bool:
        """Words and a server's emoji cannot be drawn."""
        return self.has_server_pack and not self.has_own_pictures

    def values(self) -> dict[str, Value]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"pack": pack_value(self.pack)}

    def non_defaults(self) -> dict[str, Value]:
        """The changes that turn the default options into these."""
        defaults = Options().values()
        values = {name: value for name, value in self.values().items() if value != defaults[name]}
        if self.has_suits:
            values.pop("pairs", None)  # left from an earlier pack
        return values

    @classmethod
    def of(cls, values: Mapping[str, Value]) -> Self:
        """The inverse of `values`, unchecked, so that a stored game opens under any limits."""
        return cls()._with(values)

    def changed(self, changes: Mapping[str, Value]) -> Self:
        """These options with `changes`. A refusal names the nearest thing that works."""
        options = self._with(changes)
        if options.has_own_pictures and "pack" in changes:
            options = options._with_large_cards(changes)
        if options.needs_buttons:
            options = options._on_buttons(changes)
        elif self.needs_buttons and self.board is Board.BUTTONS and "board" not in changes:
            # The pack chose the buttons, so they are dropped if the new pack needs more room.
            fits = options.cards <= MOST_BUTTON_CARDS
            options = replace(options, board=Board.BUTTONS if fits else Board.PICTURE)
        if options.board is Board.BUTTONS:
            options = options._with_button_defaults(changes)
        if "pairs" in changes and options.has_suits:
            raise Refused("pairs_need_pictures")
        options._check()
        return options

    def _with(self, changes: Mapping[str, Value]) -> Self:
        typed: dict[str, Any] = {
            name: pack_named(str(value)) if name == "pack" else type(getattr(self, name))(value)
            for name, value in changes.items()
        }
        return replace(self, **typed)

    def _with_large_cards(self, named: Mapping[str, Value]) -> Self:
        """Replaces the default layout and number of pairs, whose cards are small on a phone."""
        defaults, options = Options(), self
        if "layout" not in named and self.layout is defaults.layout:
            options = replace(options, layout=Layout.COMPACT)
        if "pairs" not in named and self.pairs == defaults.pairs:
            on_buttons = self.board is Board.BUTTONS
            pairs = PICTURE_PAIRS_ON_BUTTONS if on_buttons else PICTURE_PAIRS_DEALT
            options = replace(options, pairs=pairs)
        return options

    def _on_buttons(self, named: Mapping[str, Value]) -> Self:
        """Changes to a button board, and to a number of pairs that fits on one."""
        if "board" in named and self.board is not Board.BUTTONS:
            raise Refused("server_pack_needs_buttons")
        if self.matching is not Matching.RANK or self.decks > 1:
            raise Refused("server_pack_has_pairs")
        if self.mode is Mode.SHOW or self.layout not in IN_ROWS:
            raise Refused("server_pack_needs_grid")
        options = replace(self, board=Board.BUTTONS)
        if "pairs" in named:
            return options
        is_word_list, unchanged = self.pack != EMOJI, self.pairs == Options().pairs
        pairs = WORD_PAIRS_DEALT if is_word_list and unchanged else self.pairs
        return replace(options, pairs=min(pairs, options._most_pairs))

    def _with_button_defaults(self, named: Mapping[str, Value]) -> Self:
        """Replaces the default pack and number of pairs, which are too large for a button board."""
        defaults, options = Options(), self
        if "pack" not in named and self.pack == defaults.pack:
            options = replace(options, pack=Pack.PICTURES)
        if "pairs" not in named and self.pairs == defaults.pairs and not options.has_suits:
            options = replace(options, pairs=self._most_pairs)
        return options

    @property
    def _most_pairs(self) -> int:
        if self.board is Board.BUTTONS:
            return (MOST_BUTTON_CARDS - JOKERS_A_DECK * self.jokers) // 2
        return len(PICTURES)

    def _check(self) -> None:
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise Refused("out_of_range", option=name, least=least, most=most)
        if not self.has_suits and self.matching is not Matching.RANK:
            raise Refused("pictures_have_no_colour", matching=self.matching)
        if not self.has_suits and self.decks > 1:
            raise Refused("pictures_one_deck", pairs=min(self.pairs * self.decks, self._most_pairs))
        if self.board is Board.BUTTONS:
            self._check_buttons()
        if self.mode is Mode.SHOW and self.one_flip:
            raise Refused("show_needs_extra_turn")
        if self.mode is Mode.SHOW and self.layout not in IN_ROWS:
            raise Refused("show_needs_rows", layout=self.layout)
        most = MOST_CARDS_IN_ROWS if self.layout in IN_ROWS else MOST_CARDS_IN_SHAPES
        if self.cards > most:
            decks = most // (self.cards // self.decks)
            raise Refused(
                "too_many_cards", cards=self.cards, layout=self.layout, most=most, decks=decks
            )

    def _check_buttons(self) -> None:
        if self.mode is Mode.SHOW:
            raise Refused("buttons_no_show")
        if self.layout not in IN_ROWS:
            raise Refused("buttons_need_rows", layout=self.layout)
        if self.cards <= MOST_BUTTON_CARDS:
            return
        if self.has_suits:
            raise Refused("buttons_too_many_cards", cards=self.cards, most=MOST_BUTTON_CARDS)
        raise Refused(
            "buttons_too_many_pairs",
            cards=self.cards,
            most=MOST_BUTTON_CARDS,
            pairs=self._most_pairs,
        )


def with_pack_kind(values: Mapping[str, Value], picture_packs: Container[str]) -> dict[str, Value]:
    """Options as someone wrote them, made ready for `Options.changed`.

    A name does not say whether its pack is one of the server's `picture_packs`.
    """
    name = pack_named(str(values.get("pack", "")))
    return (
        {**values, "pack": pack_value(PicturePack(name))} if name in picture_packs else {**values}
    )
