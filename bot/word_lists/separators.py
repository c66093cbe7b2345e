"""What stands between the two sides in a list, and how each kind splits a line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.game.refusal import Refused

Records = Iterator[tuple[int, list[str]]]

# A quote that is still open after this many lines was typed as text, and opens no cell.
_MOST_LINES_IN_A_ROW = 20

# How much a line counts for each kind of separator that splits it. A tab is never punctuation. A
# comma or semicolon with a space after it usually is, and one with none was written by a program.
_TAB_WEIGHT, _UNSPACED_WEIGHT, _TYPED_WEIGHT, _SPACED_WEIGHT = 1.6, 1.1, 1.0, 0.6

_BULLET = re.compile(r"\s*(?:\d+[.)]|[-*•])\s+")
_NUMBERED_HEADING = re.compile(
    r"\s*(?:unit|lesson|chapter|week|unidad|lección|capítulo|unidade|lição|lektion|kapitel|einheit"
    r"|unité|leçon|chapitre)\s*\d+\s*$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Delimiter:
    """One character between cells that may be quoted, as programs write it."""

    char: str

    def records(self, lines: Sequence[str]) -> Records:
        """The cells of each row, with the index of its first line."""
        index = 0
        while index < len(lines):
            ahead = lines[index : index + _MOST_LINES_IN_A_ROW]
            reader = csv.reader(ahead, delimiter=self.char, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                cells, used = lines[index].split(self.char), 1
            yield index, cells
            index += used


@dataclass(frozen=True, slots=True)
class TypedMark:
    """A mark that a person typed. A line is split by the first of `patterns` that it contains."""

    patterns: tuple[str, ...]

    def records(self, lines: Sequence[str]) -> Records:
        """The cells of each line, with its index."""
        filled = [line for line in lines if line.strip()]
        has_bullets = 2 * sum(bool(_BULLET.match(line)) for line in filled) > len(filled)
        for index, line in enumerate(lines):
            bullet = _BULLET.match(line) if has_bullets else None
            cells = self._split(line[bullet.end() :] if bullet else line)
            yield index, [line] if _NUMBERED_HEADING.match(cells[0]) else cells

    def _split(self, line: str) -> list[str]:
        splits = (re.split(pattern, line) for pattern in self.patterns)
        return next((cells for cells in splits if len(cells) > 1), [line])


Separator = Delimiter | TypedMark

_TAB, _COMMA, _SEMICOLON = Delimiter("\t"), Delimiter(","), Delimiter(";")
_TYPED_MARKS = (
    TypedMark((r"\s[=＝]\s", r"[=＝]")),
    TypedMark((r"\s[-–—]\s", r"\s[-–—]|[-–—]\s|[–—]")),
    TypedMark((r"\s:\s", r":\s|\s:|：", r"(?<!\d):|:(?!\d)")),
)


def find_separator(lines: Sequence[str]) -> Separator:
    """The separator that splits the most lines. The others may also occur inside the sides."""
    unspaced = [re.sub(r"[,;] ", " ", line) for line in lines]
    commas, semicolons = (_even_rows(each, unspaced) for each in (_COMMA, _SEMICOLON))
    written = _SEMICOLON if semicolons > commas else _COMMA
    typed = max(_TYPED_MARKS, key=lambda mark: _typed_score(mark, lines))
    spaced = max(_SEMICOLON, _COMMA, key=lambda each: _even_rows(each, lines))
    candidates: list[tuple[Separator, float, Sequence[str]]] = [
        (_TAB, _TAB_WEIGHT, lines),
        (written, _UNSPACED_WEIGHT, unspaced),
        (typed, _TYPED_WEIGHT, lines),
        (spaced, _SPACED_WEIGHT, lines),
    ]
    separator, _, sample = max(candidates, key=lambda c: c[1] * len(_split_rows(c[0], c[2])))
    if sample is unspaced and commas == semicolons:
        raise Refused("list_separator_unclear")
    return separator


def _split_rows(separator: Separator, lines: Sequence[str]) -> list[list[str]]:
    """The rows that have two cells or more, and were not split between quotes."""
    rows = (cells for _, cells in separator.records(lines))
    return [cells for cells in rows if _filled(cells) > 1 and cells[0].count('"') % 2 == 0]


def _typed_score(mark: TypedMark, lines: Sequence[str]) -> tuple[int, int]:
    """Of two marks that split as many lines, the one that comes first in them scores higher."""
    rows = _split_rows(mark, lines)
    return len(rows), -sum(len(cells[0]) for cells in rows)


def _even_rows(delimiter: Delimiter, lines: Sequence[str]) -> int:
    """How many rows have the most common number of cells, if that is two or more."""
    rows = _split_rows(delimiter, lines)
    # Empty cells count in a spreadsheet's rows, but not if only some lines end with a separator.
    widths = Counter(map(len, rows)), Counter(map(_filled, rows))
    return max((count for each in widths for count in each.values()), default=0)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
