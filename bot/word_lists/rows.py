"""Splits a list's text into rows of cells, as the settings on its first lines ask."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.word_lists.cells import clean
from bot.word_lists.separators import Delimiter, find_separator

# The separator is found from this many lines, taken evenly from the whole list.
_SAMPLE_LINES = 300

_EXCEL_SETTING = re.compile(r'"?(sep)=([^"\n])"?[\s,;]*$', re.IGNORECASE)
_ANKI_SETTING = re.compile(
    r"#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)",
    re.IGNORECASE,
)
_ANKI_SEPARATORS = {
    "tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":",
}  # fmt: skip
_COMMENT = re.compile(r"#+ +\w")


class Row(NamedTuple):
    line: int  # counted from 1
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that are not empty. `ignored` are the indexes of Anki's own columns."""

    rows: list[Row]
    ignored: frozenset[int]


def split_rows(text: str) -> Sheet:
    lines = [f"{line}\n" for line in _lines(text)]
    settings: dict[str, str] = {}
    for index, line in enumerate(lines):
        if setting := _EXCEL_SETTING.match(line) or _ANKI_SETTING.match(line):
            settings[setting[1].lower()] = setting[2]
            lines[index] = "\n"
        elif line.strip():
            break

    named = settings.get("sep") or settings.get("separator", "")
    char = _ANKI_SEPARATORS.get(_first_word(named), named)
    separator = (
        Delimiter(char) if len(char) == 1 and char != '"' else find_separator(_sample(lines))
    )
    is_html = _first_word(settings["html"]) == "true" if "html" in settings else None
    rows = []
    for index, cells in separator.records(lines):
        whole = [lines[index]] if _COMMENT.match(lines[index]) else cells
        if "".join(whole).strip():
            rows.append(Row(index + 1, tuple(clean(cell, is_html=is_html) for cell in whole)))
    numbers = (_first_word(value) for name, value in settings.items() if name.endswith(" column"))
    return Sheet(rows, frozenset(int(each[:4]) - 1 for each in numbers if each.isdecimal()))


def _lines(text: str) -> list[str]:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _sample(lines: list[str]) -> list[str]:
    filled = [line for line in lines if line.strip() and not _COMMENT.match(line)]
    return filled[:: len(filled) // _SAMPLE_LINES + 1]


def _first_word(value: str) -> str:
    """A spreadsheet that saves an Anki export again puts separators after each setting."""
    word = re.search(r"\w+", value)
    return word[0].lower() if word else ""
