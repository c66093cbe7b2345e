"""Makes a line of the board fit a phone. One that wrapped would move the cards under a thumb."""

import re
from collections.abc import Callable
from functools import partial

from bot.game.seats import Person
from bot.game.word_labels import shortened, text_width
from bot.text.catalogue import Words
from bot.text.names import literal, visible

# A message is 310 pixels wide. These are in the units of `text_width`, by how a line starts.
_ROOM, _ROOMS = 250, {"-#": 320, "##": 205}
_ROOM_OF_SIDE, _ROOM_OF_PICTURE = 215, 106  # beside their coordinates
_NAME_WIDTHS = (140, 110, 90, 75, 60, 50, 42, 35, 28)
_UNSEEN = re.compile(r"^[-#]# |\*\*|\\|[\u200b\u2068\u2069]")

Namer = Callable[[Person], str]


def with_names(words: Words, line: Callable[[Namer], str]) -> str:
    """`line`, with each name as long as there is room for."""
    for width in _NAME_WIDTHS:
        text = line(partial(_name, words, width))
        if fits(text):
            break
    return text


def fits(line: str) -> bool:
    return text_width(_UNSEEN.sub("", line)) <= _ROOMS.get(line[:2], _ROOM)


def picture_name(name: str) -> str:
    return literal(shortened(name, _ROOM_OF_PICTURE))


def side_lines(text: str, most: int) -> list[str]:
    """A side of a word list on one line or two, cut if it is longer."""
    first = shortened(text, _ROOM_OF_SIDE)
    if first == text or most == 1:
        return [literal(first)]
    start = first.removesuffix("…")
    start = start.rpartition(" ")[0] or start
    return [literal(start), literal(shortened(text[len(start) :].strip(), _ROOM))]


def _name(words: Words, width: int, person: Person) -> str:
    whole = visible(person.name) if person.id else words("name.anonymous")
    return literal(shortened(whole or "?", width))
