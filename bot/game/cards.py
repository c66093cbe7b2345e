"""What can lie on the table: a playing card, a joker or a picture."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache


class Rank(StrEnum):
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True, slots=True)
class Suited:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


@dataclass(frozen=True, slots=True)
class Joker:
    def __str__(self) -> str:
        return "*"


@dataclass(frozen=True, slots=True)
class Picture:
    name: str

    def __str__(self) -> str:
        return f":{self.name}"


Card = Suited | Joker | Picture


@cache
def parse_card(code: str) -> Card:
    """The inverse of `str(card)`: `Qh`, `10s`, `*` or `:apple`. Every table shares the result."""
    if code == "*":
        return Joker()
    if code.startswith(":"):
        return Picture(code[1:])
    return Suited(Rank(code[:-1]), Suit(code[-1:]))
