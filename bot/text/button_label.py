"""Shortens a word so that its button is no wider than one with a coordinate.

A wider button would move its neighbours, and on a phone it would break its row in two. Discord
draws the label, so the widths here are estimates, in pixels of a 14-pixel sans-serif font.
"""

import unicodedata

import regex

# Discord's narrowest button is 60 pixels wide, and that includes its padding.
_ROOM = 36
# A full stop marks a shortened word. An ellipsis would take the room of two more letters.
_MARK = "."
# Discord's limit is 80. Only a letter with dozens of accents comes near it.
_LONGEST_LABEL = 32

_WIDTHS = {
    char: width
    for width, chars in {
        3.2: "ijl'’",
        3.9: "ftI .,:;!/",
        4.7: "r()-¡",
        7.0: "cksvxyzJ",
        7.8: "abdeghnopquL0123456789?",
        8.3: "авгезийклнопрстухцчьэя",
        10.2: "wABCDEFHKNPRSTUVXYZбдмъы",
    }.items()
    for char in chars
}
_OTHER_LETTER, _WIDEST_LETTER, _EMOJI = 12, 14.3, 19
_WIDEST = "WЖШЩЮæÆœŒ@%…—سشصض"


def shortened(text: str) -> str:
    """`text` if it fits, or else as much of its start as fits before a full stop."""
    characters = regex.findall(r"\X", text)  # as a reader sees them: a flag is one, and so is é
    widths = [_width(character) for character in characters]
    if len(characters) == 1 or sum(widths) <= _ROOM:
        return text[:_LONGEST_LABEL]
    kept = 1
    while sum(widths[: kept + 1]) + _WIDTHS[_MARK] <= _ROOM:
        kept += 1
    start = "".join(characters[:kept])[:_LONGEST_LABEL]
    return start.rstrip(" .,;:(") + _MARK


def _width(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    if unicodedata.category(base) == "So":
        return _EMOJI
    if base in _WIDEST or unicodedata.east_asian_width(base) in ("W", "F"):
        return _WIDEST_LETTER
    return _WIDTHS.get(base, _OTHER_LETTER)
