"""Turns a file's bytes into text."""

import re
from itertools import islice

from bot.game.refusal import Refused
from bot.uploads.child import shown_name
from bot.uploads.word_lists.cells import clean
from bot.uploads.word_lists.results import Alternative

MOST_BYTES = 8 * 2**20  # enough for the copy of the largest list, at four bytes a character
UNREADABLE = "\ufffd"  # what stands for bytes that the encoding does not have

_SAMPLE_BYTES = 20_000
_WORDS_IN_AN_EXAMPLE = 3

_ANKI_SUFFIXES = (".apkg", ".colpkg", ".anki2", ".anki21")


def check_size(size: int, filename: str) -> None:
    """Refuses a file that is too large, before it is downloaded or read."""
    if size > MOST_BYTES:
        _refuse_anki_package(filename)  # a smaller one would not help
        raise Refused("list_too_large", file=shown_name(filename), most=MOST_BYTES // 2**20)


def decode(data: bytes, filename: str, encoding: str | None) -> tuple[str, tuple[Alternative, ...]]:
    """The text of a file, in `encoding` or else in the likeliest one, and `WordList.encodings`."""
    import chardet  # here, because its models take memory and only a child process needs them

    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MOST_BYTES,
        prefer_superset=True,
    )
    likely = [each["encoding"] for each in found if each["encoding"]]
    if not (encoding or likely):
        _refuse_anki_package(filename)
        raise Refused("list_not_text")
    name = encoding or likely[0]
    try:
        text = data.decode(name, errors="replace")
    except (LookupError, ValueError):
        raise Refused("list_encoding_unknown") from None
    is_unicode = not encoding and name.lower().startswith("utf") and UNREADABLE not in text
    if is_unicode or text.isascii():
        return text, ()
    # A file may be UTF-8 but for one line, and Excel on a Mac has its own encoding.
    others = [*likely[:1], "UTF-8", *likely[1:], "Windows-1252", "MacRoman"]
    return text, _alternatives(data, [name, *others])


def _alternatives(data: bytes, names: list[str]) -> tuple[Alternative, ...]:
    """One encoding for each different way to read the file's letters."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    readings: dict[str, str] = {}
    for name in names:
        readings.setdefault(sample.decode(name, errors="replace"), name)
    return tuple(Alternative(name, _foreign_words(text)) for text, name in readings.items())


def _foreign_words(text: str) -> tuple[str, ...]:
    words = (word for word in re.split(r"[\s,;=\"]", text) if not word.isascii())
    return tuple(clean(word, is_html=False) for word in islice(words, _WORDS_IN_AN_EXAMPLE))


def _refuse_anki_package(filename: str) -> None:
    if filename.lower().endswith(_ANKI_SUFFIXES):
        raise Refused("list_is_anki_package")
