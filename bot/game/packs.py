"""Which cards a game is played with."""

from enum import StrEnum
from random import Random

from bot.game.cards import Card, Joker, Picture, Rank, Suit, Suited
from bot.game.pictures import PICTURES

JOKERS_A_DECK = 2


class Pack(StrEnum):
    STANDARD = "standard"
    PIQUET = "piquet"
    EUCHRE = "euchre"
    MINI = "mini"
    PINOCHLE = "pinochle"
    PICTURES = "pictures"


def _from(lowest: Rank) -> tuple[Card, ...]:
    ranks = list(Rank)
    return tuple(Suited(rank, suit) for rank in ranks[ranks.index(lowest) :] for suit in Suit)


_SUITED = {
    Pack.STANDARD: _from(Rank.TWO),
    Pack.PIQUET: _from(Rank.SEVEN),
    Pack.EUCHRE: _from(Rank.NINE),
    Pack.MINI: _from(Rank.JACK),
    Pack.PINOCHLE: _from(Rank.NINE) * 2,
}


def deck_size(pack: Pack, pairs: int, jokers: bool) -> int:
    plain = 2 * pairs if pack is Pack.PICTURES else len(_SUITED[pack])
    return plain + JOKERS_A_DECK * jokers


def deck(pack: Pack, pairs: int, jokers: bool, rng: Random) -> list[Card]:
    """One copy of the pack, unshuffled. `rng` chooses which pictures are in it."""
    cards: list[Card]
    if pack is Pack.PICTURES:
        cards = [Picture(name) for name in rng.sample(PICTURES, pairs) * 2]
    else:
        cards = list(_SUITED[pack])
    return cards + [Joker()] * (JOKERS_A_DECK * jokers)
