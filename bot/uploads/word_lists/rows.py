"""Splits a list's text into rows of cells, as the settings on its first lines ask."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.game.refusal import Refused
from bot.game.server_packs import FEWEST_PAIRS
from bot.uploads.word_lists.cells import clean
from bot.uploads.word_lists.results import Alternative, RefusedList, WordList
from bot.uploads.word_lists.separators import (
    Delimiter,
    Separator,
    filled,
    pair_separator,
    ranked_separators,
    separator_named,
    without_markup,
)

_MOST_ROWS = 50_000
_TAB = Delimiter("\t")
_LINES_SEARCHED_FOR_AN_EXAMPLE = 50

_EXCEL_SETTING = re.compile(r'"?(sep)=([^"\n])"?[\s,;]*$', re.IGNORECASE)
_ANKI_SETTING = re.compile(
    r"#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"#+ +\w|\| ?:?---[-:| ]*$")  # or the rule under a Markdown table's header
_LINE_ENDS = ";,|"


class Row(NamedTuple):
    line: int  # counted from 1
    cells: tuple[str, ...]
    is_comment: bool = False

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that are not empty. `ignored` are the indexes of Anki's own columns."""

    rows: list[Row]
    read: WordList  # with no pairs yet
    separator: Separator = _TAB
    ignored: frozenset[int] = frozenset()
    is_from_anki: bool = False


def limited(rows: Iterable[Row]) -> list[Row]:
    if len(kept := list(islice(rows, _MOST_ROWS + 1))) > _MOST_ROWS:
        raise Refused("list_too_many_lines", most=_MOST_ROWS)
    return kept


def split_rows(
    text: str, separator_name: str | None, encodings: tuple[Alternative, ...] = ()
) -> Sheet:
    """Raises `RefusedList` if no separator is named and two fit equally well."""
    lines = _lines(text)
    settings = _take_settings(lines)
    stated = _stated_separator(settings)
    if stated and not any(stated.text in line for line in lines):
        stated = None  # a spreadsheet saved the file again, with its own separator
    separator = separator_named(separator_name) if separator_name else stated
    if not stated:
        lines = _one_pair_on_each_line(lines, separator)
    content = _content(lines)
    ranked = ranked_separators(content)
    read = WordList((), {}, _alternatives([each for each, _ in ranked], content), encodings)
    if not separator and len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
        with read.explaining():
            raise RefusedList("list_separator_unclear")
    separator = separator or (ranked[0][0] if ranked else _TAB)
    if not stated:
        lines = _without_line_ends(lines, _LINE_ENDS.replace(separator.text, ""))

    is_html = _first_word(settings["html"]) == "true" if "html" in settings else None
    rows = limited(_rows(lines, separator, is_html))
    numbers = (_first_word(value) for name, value in settings.items() if name.endswith(" column"))
    ignored = frozenset(int(each[:4]) - 1 for each in numbers if each.isdecimal())
    return Sheet(rows, read, separator, ignored, is_from_anki="html" in settings)


def _rows(lines: list[str], separator: Separator, is_html: bool | None) -> Iterable[Row]:
    for index, cells in separator.records(lines):
        is_comment = bool(_COMMENT.match(lines[index]))
        whole = [lines[index]] if is_comment else cells
        if "".join(whole).strip():
            yield Row(index + 1, tuple(clean(c, is_html=is_html) for c in whole), is_comment)


def _lines(text: str) -> list[str]:
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return [f"{line}\n" for line in text.split("\n")]


def _content(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line.strip() and not _COMMENT.match(line)]


def _take_settings(lines: list[str]) -> dict[str, str]:
    """Returns the settings on the first lines, and empties those lines."""
    settings = {}
    for index, line in enumerate(lines):
        if setting := _EXCEL_SETTING.match(line) or _ANKI_SETTING.match(line):
            settings[setting[1].lower()] = setting[2]
            lines[index] = "\n"
        elif line.strip():
            break
    return settings


def _stated_separator(settings: dict[str, str]) -> Separator | None:
    value = settings.get("sep") or settings.get("separator", "")
    name = value if len(value) == 1 else _first_word(value)
    text = separator_named(name).text if name else ""
    return Delimiter(text) if len(text) == 1 and text != '"' else None


def _one_pair_on_each_line(lines: list[str], told: Separator | None) -> list[str]:
    """Quizlet can export a whole list as one line. Each of its pairs then counts as a line."""
    content = _content(lines)
    mark = 0 < len(content) < FEWEST_PAIRS and pair_separator(max(content, key=len), told)
    if not mark:
        return lines
    between = re.compile(rf'("[^"\n]*"|&#?\w{{1,32}};)|{re.escape(mark)}')
    return _lines(between.sub(lambda found: found[1] or "\n", "".join(lines)))


def _without_line_ends(lines: list[str], marks: str) -> list[str]:
    """Removes `marks` from the ends of the lines, if most lines end with one."""
    ends = [without_markup(line.rstrip()[-40:])[-1] for line in _content(lines)]
    if 2 * sum(end in marks for end in ends) <= len(ends):
        return lines
    lengths = (len(without_markup(line).rstrip().rstrip(marks)) for line in lines)
    return [f"{line[:length]}\n" for line, length in zip(lines, lengths, strict=True)]


def _alternatives(separators: Sequence[Separator], lines: list[str]) -> tuple[Alternative, ...]:
    """Of separators that split the first lines alike, only the first is offered."""
    found: dict[str, Alternative] = {}
    for separator in separators:
        records = separator.records(lines[:_LINES_SEARCHED_FOR_AN_EXAMPLE])
        rows = [cells for _, cells in records if filled(cells) > 1]
        example = (clean(cell, is_html=None) for cells in rows[:1] for cell in cells[:4])
        reading = "\n".join(cell.strip() for cells in rows for cell in cells) or separator.name
        found.setdefault(reading, Alternative(separator.name, tuple(filter(None, example))))
    return tuple(found.values())


def _first_word(value: str) -> str:
    """A spreadsheet that saves an Anki export again puts separators after each setting."""
    word = re.search(r"\w+", value)
    return word[0].lower() if word else ""
