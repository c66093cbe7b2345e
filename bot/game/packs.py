"""Which cards a game is played with."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import ClassVar

from bot.game.cards import PICTURES, Card, Joker, Picture, Rank, Suit, Suited
from bot.game.server_packs import OwnPairs, PicturePack, ServerPack, normal_name

JOKERS_A_DECK = 2

# Starts the value of the option `pack` for a `PicturePack`, because the options that it allows
# differ from those of a word list. Players neither type it nor see it.
PICTURES_PREFIX = "pictures:"


@dataclass(frozen=True, slots=True)
class PlayingCards:
    """Cards with ranks and suits. Every round uses all of them."""

    cards: tuple[Card, ...]
    has_suits: ClassVar[bool] = True

    def size(self, pairs: int) -> int:
        return len(self.cards)

    def choose(self, pairs: int, rng: Random) -> list[Card]:
        return list(self.cards)


@dataclass(frozen=True, slots=True)
class Pairs:
    """Cards that each have one partner. Every round uses as many pairs as the players ask for."""

    pairs: tuple[tuple[Card, Card], ...]
    has_suits: ClassVar[bool] = False

    def size(self, pairs: int) -> int:
        return 2 * pairs

    def choose(self, pairs: int, rng: Random) -> list[Card]:
        fronts, backs = zip(*rng.sample(self.pairs, pairs), strict=True)
        return [*fronts, *backs]


class Pack(StrEnum):
    """The name of a built-in pack."""

    STANDARD = "standard"
    PIQUET = "piquet"
    EUCHRE = "euchre"
    MINI = "mini"
    PINOCHLE = "pinochle"
    PICTURES = "pictures"

    @property
    def contents(self) -> PlayingCards | Pairs:
        return _CONTENTS[self]


def _from(lowest: Rank, copies: int = 1) -> PlayingCards:
    ranks = list(Rank)[list(Rank).index(lowest) :]
    return PlayingCards(tuple(Suited(rank, suit) for rank in ranks for suit in Suit) * copies)


_CONTENTS: dict[Pack, PlayingCards | Pairs] = {
    Pack.STANDARD: _from(Rank.TWO),
    Pack.PIQUET: _from(Rank.SEVEN),
    Pack.EUCHRE: _from(Rank.NINE),
    Pack.MINI: _from(Rank.JACK),
    Pack.PINOCHLE: _from(Rank.NINE, copies=2),
    Pack.PICTURES: Pairs(tuple((Picture(name), Picture(name)) for name in PICTURES)),
}


def pack_named(text: str) -> Pack | ServerPack:
    """The built-in pack of this name, or else a server's own, which may not exist."""
    name = normal_name(text)
    if name.startswith(PICTURES_PREFIX):
        return PicturePack(name.removeprefix(PICTURES_PREFIX))
    return Pack(name) if name in _CONTENTS else ServerPack(name)


def pack_value(pack: Pack | ServerPack) -> str:
    """The inverse of `pack_named`."""
    return PICTURES_PREFIX + pack if isinstance(pack, PicturePack) else pack


def deck_size(pack: Pack | ServerPack, pairs: int, jokers: bool) -> int:
    size = pack.contents.size(pairs) if isinstance(pack, Pack) else 2 * pairs
    return size + JOKERS_A_DECK * jokers


def deck(pack: Pack | OwnPairs, pairs: int, jokers: bool, rng: Random) -> list[Card]:
    """One copy of the pack, not shuffled. `rng` chooses which pairs are in it."""
    contents = pack.contents if isinstance(pack, Pack) else pack
    return [*contents.choose(pairs, rng), *[Joker()] * (JOKERS_A_DECK * jokers)]
