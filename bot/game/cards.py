"""What can lie on the table: a playing card, a joker, a picture, an emoji or a word."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from urllib.parse import quote, unquote

_EMOJI_MARKUP = re.compile(r"<(a?):(\w+):(\d+)>", re.ASCII)

# The `pictures` pack. Stored games name them, so a name is never removed.
PICTURES: tuple[str, ...] = (
    "apple", "banana", "grapes", "watermelon", "carrot", "pizza", "ice_cream", "mushroom",
    "dog", "cat", "frog", "pig", "panda", "penguin", "fish", "crab",
    "butterfly", "turtle", "elephant", "bee", "car", "rocket", "sailboat", "bicycle",
    "house", "tree", "cactus", "tulip", "sun", "snail", "rainbow", "snowman",
    "umbrella", "balloon", "gift", "football", "guitar", "key", "crown", "scissors",
)  # fmt: skip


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


@dataclass(frozen=True, slots=True)
class OwnPicture:
    """One of a server's own pictures. It is stored under its `digest`."""

    digest: str
    name: str

    def __str__(self) -> str:
        return f"@{self.digest}:{quote(self.name)}"


@dataclass(frozen=True, slots=True)
class Emoji:
    """One of a server's own emoji."""

    id: int
    name: str
    animated: bool = False

    def __str__(self) -> str:
        """Also the markup that shows it in a message."""
        return f"<{'a' * self.animated}:{self.name}:{self.id}>"


@dataclass(frozen=True, slots=True)
class Side:
    """One side of a pair in a word list. The two sides have the same `pair`, a number."""

    pair: int
    text: str
    label: str = ""  # for its button, if its start alone would look like another card

    def __str__(self) -> str:
        return f"={self.pair}:{quote(self.text)}" + (f":{quote(self.label)}" if self.label else "")


Card = Suited | Joker | Picture | OwnPicture | Emoji | Side


def emoji_on(card: Card) -> Emoji | None:
    """The server's emoji that a card shows. The side of a word list may be the markup of one."""
    if isinstance(card, Side) and (found := _EMOJI_MARKUP.fullmatch(card.text)):
        return Emoji(int(found[3]), found[2], bool(found[1]))
    return card if isinstance(card, Emoji) else None


def parse_card(code: str) -> Card:
    """The inverse of `str(card)`: `Qh`, `*`, `:apple`, `@9f:Rex`, `<:wave:12>` or `=7:a%20dog`."""
    if code.startswith("@"):
        digest, name = code[1:].split(":")
        return OwnPicture(digest, unquote(name))
    if code.startswith("<"):
        animated, name, emoji_id = code[1:-1].split(":")
        return Emoji(int(emoji_id), name, bool(animated))
    if code.startswith("="):
        pair, *texts = code[1:].split(":")
        return Side(int(pair), *map(unquote, texts))
    return _built_in_card(code)


@lru_cache(maxsize=256)  # there are few of them, so every table can share the same objects
def _built_in_card(code: str) -> Card:
    if code == "*":
        return Joker()
    if code.startswith(":"):
        return Picture(code[1:])
    return Suited(Rank(code[:-1]), Suit(code[-1:]))
