"""The names of a pack's pictures: from their files, and from the form that edits them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count

from bot.game.refusal import Refused
from bot.game.word_pairs import Pairs

LONGEST_NAME = 32  # so that the form holds a whole pack

_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{1,3}$", re.I)
# What cameras, phones and apps call a file: a word of theirs and digits, a date, or a long code.
_GIVEN_BY_A_MACHINE = re.compile(
    r"""
    \W*(img|image|dsc[nf]?|dji|gopr|pxl|mvimg|photo|foto|unknown|untitled|unnamed|download)
        (?![^\W\d]{3})(\W*[a-z]{0,2}\d.*|\W*)
    | .*\d{4}\D?[01]\d\D?[0-3]\d\D{0,7}\d\d?\D?\d\d\D?\d\d.*
    | [a-z]?\d{7,}.* | (?=.*\d)[\da-f -]{16,}
    """,
    re.I | re.X,
)
_LINE = re.compile(r"\s*(\d{1,3})\s*(?:[=\uff1d]\s*(.*))?")


def name_of(filename: str) -> str:
    """Without its folder and suffix. It is empty if no person chose it."""
    stem = _SUFFIX.sub("", filename.rpartition("/")[2].removeprefix("SPOILER_")).replace("_", " ")
    return "" if _GIVEN_BY_A_MACHINE.fullmatch(stem) else cleaned(stem)


def filename_of(name: str) -> str:
    """A name that any system can save."""
    return re.sub(r'[\\/:*?"<>|]|^\.', "_", name) + ".jpg"


def named(pictures: Iterable[tuple[str, str]], numbered: Callable[[int], str]) -> Pairs:
    """Each name and digest, with no name empty or repeated. `numbered(7)` is "picture 7"."""
    chosen: dict[str, tuple[str, str]] = {}
    for place, (name, digest) in enumerate(pictures, 1):
        for attempt in count():
            if not name:
                free = numbered(place + attempt)
            else:
                free = f"{name[: LONGEST_NAME - 4]} {attempt + 1}" if attempt else name
            if free.casefold() not in chosen:
                chosen[free.casefold()] = free, digest
                break
    return tuple(chosen.values())


def as_form(pictures: Pairs) -> str:
    return "\n".join(f"{number} = {name}" for number, (name, _) in enumerate(pictures, 1))


def from_form(text: str, pictures: Pairs) -> list[tuple[str, str]]:
    """The pictures that still have a line, with the names on those lines."""
    names: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        found = _LINE.fullmatch(line)
        number = int(found[1]) if found else 0
        if not found or not 1 <= number <= len(pictures) or pictures[number - 1][1] in names:
            raise Refused("picture_line", line=cleaned(line).replace("`", "'"), most=len(pictures))
        names[pictures[number - 1][1]] = cleaned(found[2] or "")
    return [(name, digest) for digest, name in names.items()]


def cleaned(text: str, longest: int = LONGEST_NAME) -> str:
    """One short line, with nothing invisible but the joiner that emoji and some scripts need."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(char for char in line if char.isprintable() or char == "\u200d").strip()
    return name if len(name) <= longest else f"{name[: longest - 1]}…"
