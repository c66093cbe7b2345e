"""Fits the words of a word list on buttons, so that no row wraps on a phone and no card moves.

Discord draws the labels, so the widths here are estimates, in pixels of a 14-pixel sans-serif font.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

import regex

from bot.game.cards import Card, Side, emoji_on

# The room for a label, by the number of cards in a row. A row has 310 pixels on a narrow phone.
_ROOM = {2: 119, 3: 69}
_ROOM_OF_NARROWEST = 36  # no button is narrower than one with such a label

_MARK = "…"
_BLANK, _BLANK_WIDTH = "\u2800", 10.3  # Discord removes spaces from a label's ends, but not this
_EMOJI_WIDTH = 19
_LONGEST_LABEL = 60  # Discord's limit is 80. Only a letter with dozens of accents comes near it
_START_KEPT = 4  # characters, of a side whose middle is left out

_WIDTHS = {
    char: width
    for width, chars in {
        3.2: "ijl'’ال",
        3.9: "ftI .,:;!/",
        4.7: "r()-¡",
        7.0: "cksvxyzJ",
        7.8: "abdeghnopquL0123456789?",
        8.3: "авгезийклнопрстухцчьэя",
        10.2: "wABCDEFHKNPRSTUVXYZбдмъы",
        11.7: "mMGOQжфшщюسشصضطظ",
        14.3: "WЖШЩЮæÆœŒ@%…—",
    }.items()
    for char in chars
}
_SCRIPT_WIDTHS = {"ARABIC": 6.3, "HEBREW": 7.5, "GREEK": 8.3, "THAI": 8.3, "LATIN": 8.5}
_OTHER_LETTER, _WIDE_LETTER = 10.5, 14


def cards_across(sides: Iterable[Side]) -> int:
    """How many cards fit in a row: four or three if every one of `sides` is short, or else two."""
    across = 4
    for side in sides:
        while (_EMOJI_WIDTH if emoji_on(side) else text_width(side.text)) > _room(across):
            across -= 1
            if across == 2:
                return across
    return across


def label_of(side: Side, across: int) -> str:
    """The side if it fits in a row of so many cards, or else its start and `…`."""
    return side.label or shortened(side.text, _room(across))


def padded(label: str, across: int) -> str:
    """`label` between blanks that make it about as wide as every other. An emoji has no label."""
    if across not in _ROOM:  # Discord makes these buttons equally wide by itself
        return label
    blanks = max(0, int((_ROOM[across] - (text_width(label) or _EMOJI_WIDTH)) / _BLANK_WIDTH))
    return _BLANK * (blanks // 2) + label + _BLANK * (blanks - blanks // 2)


def told_apart(cards: Sequence[Card], across: int) -> list[Card]:
    """`cards`, in which long sides that start alike show their start and then where they differ."""
    sides = {card.text: card for card in cards if isinstance(card, Side) and not emoji_on(card)}
    alike: dict[str, list[str]] = {}
    for text, side in sorted(sides.items()):
        alike.setdefault(label_of(side, across), []).append(text)
    labels, taken = {}, Counter(label for label, texts in alike.items() if len(texts) == 1)
    for texts in (each for each in alike.values() if len(each) > 1):
        for text in texts:
            shared = max(_shared_start(text, other) for other in texts if other != text)
            label = _without_middle(text, shared, _room(across))
            taken[label] += 1
            labels[text] = label if taken[label] == 1 else f"{label[:-2]}{_MARK}{taken.total()}"
    return [
        replace(card, label=labels.get(card.text, "")) if isinstance(card, Side) else card
        for card in cards
    ]


def _shared_start(text: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, text, other))))


def _without_middle(text: str, differs_at: int, room: float) -> str:
    """The start of `text`, and then the word at `differs_at`, or the end of that word."""
    start = "".join(_characters(text)[:_START_KEPT]).rstrip() + _MARK
    differs_at = min(differs_at, len(text) - 1)
    begin = text.rfind(" ", 0, differs_at) + 1
    while begin < differs_at and text_width(start + text[begin : differs_at + 1] + _MARK) > room:
        begin += 1
    return shortened(start + text[begin:], room)


def _room(across: int) -> float:
    return _ROOM.get(across, _ROOM_OF_NARROWEST)


def shortened(text: str, room: float) -> str:
    """`text` if it is no wider than `room`, or else its start and `…`."""
    characters = _characters(text)
    if len(characters) == 1 or text_width(text) <= room:
        return text[:_LONGEST_LABEL]
    kept, left = 1, room - text_width(characters[0] + _MARK)
    while (left := left - _character_width(characters[kept])) >= 0:
        kept += 1
    return "".join(characters[:kept])[:_LONGEST_LABEL].rstrip(" .,;:(") + _MARK


def text_width(text: str) -> float:
    return sum(map(_character_width, _characters(text)))


def _characters(text: str) -> Sequence[str]:
    """As a reader sees them: a flag is one, and so is é."""
    return text if text.isascii() else regex.findall(r"\X", text)


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    if base in _WIDTHS:
        return _WIDTHS[base]
    if unicodedata.category(base) == "So":
        return _EMOJI_WIDTH
    if unicodedata.east_asian_width(base) in ("W", "F"):
        return _WIDE_LETTER
    return _SCRIPT_WIDTHS.get(unicodedata.name(base, "").partition(" ")[0], _OTHER_LETTER)
