"""How each kind of separator splits a list's lines into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Records = Iterator[tuple[int, list[str]]]

# The names that Anki uses. A name can be typed and shown where the character cannot.
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}

# A quote that is still open after this many lines was typed as text, and opens no cell.
_MOST_LINES_IN_A_ROW = 20
_MOST_LINES_OF_HTML = 500

# Marks that people type in several ways. A hyphen with no space is part of a word.
_SPELLINGS = {
    "=": (r"\s[=＝]\s", r"[=＝]"),
    "–": (r"\s[-–—]\s", r"\s[-–—]|[-–—]\s|[–—]"),
    ":": (r"\s:\s", r":\s|\s:|：", r"(?<!\d):|:(?!\d)"),
}

# Emoji, tags, entities, Anki's markup and addresses have marks in them that separate nothing.
_MARKUP = re.compile(
    r"<a?:\w+:\d+>|(?<![\w:]):\w{2,32}:(?!\w)|</?[a-z][^<>\t]{0,500}>|&#?\w{1,32};"
    r"|\{\{c\d+::[^{}\t]*\}\}|\[sound:|(?<=\w)://"
)
_BULLET = re.compile(r"\s*(?:\d+[.)]|[-*•])\s+")
_NUMBERED_HEADING = re.compile(
    r"\s*(?:unit|lesson|chapter|week|unidad|lección|capítulo|unidade|lição|lektion|kapitel|einheit"
    r"|unité|leçon|chapitre)\s*\d+\s*$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Delimiter:
    """One character between cells that may be quoted, as programs write it."""

    text: str

    @property
    def name(self) -> str:
        return {"\t": "tab", " ": "space"}.get(self.text, self.text)

    def records(self, lines: Sequence[str]) -> Records:
        """The cells of each row, with the index of its first line."""
        index = failed_at = 0
        while index < len(lines):
            if '"' not in lines[index] and self.text != " ":  # several times quicker
                yield index, lines[index].rstrip("\n").split(self.text)
                index += 1
                continue
            most = _MOST_LINES_OF_HTML if "<" in lines[index] else _MOST_LINES_IN_A_ROW
            # Reading ahead again from each line of a failed row would take quadratic time.
            end = index + 1 if index < failed_at else min(index + most, len(lines))
            ahead = (lines[each] for each in range(index, end))
            reader = csv.reader(ahead, delimiter=self.text, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                cells, used = lines[index].split(self.text), 1
                failed_at = max(failed_at, index + reader.line_num - 1)
            yield index, cells
            index += used


@dataclass(frozen=True, slots=True)
class Mark:
    """Text that a person put between the sides. Where it has spaces around it, only that counts."""

    text: str

    @property
    def name(self) -> str:
        return self.text

    def records(self, lines: Sequence[str]) -> Records:
        """The cells of each line, with its index."""
        mark = re.escape(self.text)
        spellings = _SPELLINGS.get(self.text, (rf"\s{mark}\s", mark))
        patterns = [re.compile(each) for each in spellings]
        filled = [line for line in lines if line.strip()]
        has_bullets = 2 * sum(bool(_BULLET.match(line)) for line in filled) > len(filled)
        for index, line in enumerate(lines):
            bullet = _BULLET.match(line) if has_bullets else None
            cells = _split(line[bullet.end() :] if bullet else line, patterns)
            yield index, [line] if _NUMBERED_HEADING.match(cells[0]) else cells


Separator = Delimiter | Mark


def separator_named(name: str) -> Separator:
    """The separator that a user or a file asks for, by its text or by a name such as `tab`."""
    name = name.replace("\\t", "\t")
    text = _NAMED.get(name.strip().lower()) or name.strip() or ("\t" if "\t" in name else " ")
    return Delimiter(text) if text in ("\t", ",", ";", "|", " ") else Mark(text)


def without_markup(line: str) -> str:
    """`line` with as many letters in place of each piece of markup."""
    return _MARKUP.sub(lambda markup: "x" * len(markup[0]), line)


def _split(line: str, patterns: Sequence[re.Pattern[str]]) -> list[str]:
    """Splits at the first of `patterns` that the line contains."""
    searched = without_markup(line)
    for pattern in patterns:
        if edges := [edge for found in pattern.finditer(searched) for edge in found.span()]:
            starts, ends = [0, *edges[1::2]], [*edges[::2], len(line)]
            return [line[start:end] for start, end in zip(starts, ends, strict=True)]
    return [line]
