"""Writes a list's pairs as text that is read as the same pairs."""

import csv
from collections.abc import Iterable
from contextlib import suppress
from io import StringIO
from itertools import accumulate, takewhile

from bot.game.word_pairs import Pairs
from bot.uploads.word_lists.cells import protected
from bot.uploads.word_lists.reading import Choices, read_text
from bot.uploads.word_lists.results import RefusedList

LONGEST_FORM = 4000  # Discord's limit
_MOST_FILLED = 3400  # which leaves room to add to it


def as_file(pairs: Pairs) -> bytes:
    """A file in Anki's text format."""
    return _quoted(pairs, "tab", "\t").encode()


def part_for_form(pairs: Pairs, start: int) -> range:
    """The indexes of the pairs to edit in one form: all that fit, or else some from `start`."""
    sizes = [len(_quoted_rows([pair], ",").encode("utf-16-le")) // 2 for pair in pairs]
    if sum(sizes) <= _MOST_FILLED:
        return range(len(pairs))
    fitting = takewhile(lambda total: total <= _MOST_FILLED, accumulate(sizes[start:]))
    return range(start, start + len(list(fitting)))


def as_form(pairs: Pairs) -> str:
    """Lines such as `dog = perro`, or quoted sides if such lines would be read differently."""
    typed = "\n".join(" = ".join(pair) for pair in pairs)
    with suppress(RefusedList):
        if not pairs or read_text(typed, Choices(header=False), whole=False).pairs == pairs:
            return typed
    return _quoted(pairs, "comma", ",")


def _quoted(pairs: Pairs, name: str, delimiter: str) -> str:
    return f"#separator:{name}\n#html:false\n{_quoted_rows(pairs, delimiter)}"


def _quoted_rows(pairs: Iterable[tuple[str, str]], delimiter: str) -> str:
    text = StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
        map(protected, pair) for pair in pairs
    )
    return text.getvalue()
