"""How each kind of separator splits lines into cells, and which one a list uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

Records = Iterator[tuple[int, list[str]]]

# The names that Anki uses. A name can be typed and shown where the character cannot.
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}

# A quote that is still open after this many lines was typed as text, and opens no cell.
_MOST_LINES_IN_A_ROW = 20
_MOST_LINES_OF_HTML = 500

# A space is enough where the script changes, also with a part of speech: `apple n.苹果`.
_NEW_SCRIPT = "abc 文字"
_BEFORE_NEW_SCRIPT = (
    r"(?V1)^(?:[\p{Latin}\p{Greek}\p{Lm}\d'’.()\[\] ]|\b[-/]\b)+(?<=\p{Latin}.?)\K "
    r"(?=[\p{Latin}.&]{0,9}[\p{L}--[\p{Latin}\p{Greek}\p{Common}]])"
)
# Marks that people type in several ways. A hyphen with no space is part of a word.
_SPELLINGS = {
    "=": (r"\s[=＝]\s", r"[=＝]"),
    "–": (r"\s[-–—]\s", r"\s[-–—]|[-–—]\s|[–—]"),
    ":": (r"\s:\s", r":\s|\s:|：", r"(?<!\d):|:(?!\d)"),
    _NEW_SCRIPT: (_BEFORE_NEW_SCRIPT,),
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
        patterns = [regex.compile(each) for each in spellings]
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


def _split(line: str, patterns: Sequence[regex.Pattern[str]]) -> list[str]:
    """Splits at the first of `patterns` that the line contains."""
    searched = without_markup(line)
    for pattern in patterns:
        if edges := [edge for found in pattern.finditer(searched) for edge in found.span()]:
            starts, ends = [0, *edges[1::2]], [*edges[::2], len(line)]
            return [line[start:end] for start, end in zip(starts, ends, strict=True)]
    return [line]


# Separators are found from this many lines, taken evenly from the whole list.
_SAMPLE_LINES = 300

# Each usual separator, a way to write it, and how much a line that has it counts. A tab is never
# punctuation. A comma or a semicolon with a space after it usually is.
_USUAL: tuple[tuple[Separator, str, int], ...] = (
    (Delimiter("\t"), "", 16),
    (Mark("="), r"\s[=＝]\s", 11),
    (Mark(_NEW_SCRIPT), "", 11),
    (Mark("="), "", 10),
    (Mark("–"), "", 10),
    (Mark(":"), "", 10),
    (Delimiter(","), r",\S", 10),
    (Delimiter(";"), r";\S", 10),
    (Delimiter(";"), "", 7),
    (Delimiter(","), "", 6),
)
# Any other run of these symbols may be a separator too, such as `=>` or `/////`.
_SYMBOLS = re.compile(r"[-–—=:|/\\<>~*+#@$%^&_•·，；、←-⇿⟵-⟿➔-➿]+")
_ALSO_IN_WORDS = frozenset("-/<>~*+#@$%^&_•·，；、")


def ranked_separators(lines: Sequence[str]) -> list[tuple[Separator, int]]:
    """The separators that split some lines, each with its score. The likeliest comes first."""
    sample = [without_markup(line) for line in lines[:: len(lines) // _SAMPLE_LINES + 1]]
    scores: Counter[Separator] = Counter()
    # A mark that a line has twice, as in `**dog**`, is around a word. Tables have several `|`.
    counts = (each for line in sample for each in Counter(_unusual_marks(line)).items())
    uses = Counter(mark for mark, times in counts if times == 1 or mark == "|")
    for mark, count in uses.most_common(1):
        if 2 * count > len(sample):
            own = separator_named(mark)
            scores[own] = _even_rows(own, sample) * (6 if mark in _ALSO_IN_WORDS else 10)
            if len(mark) > 1:  # the `=` of `=>` is no separator
                sample = [line.replace(mark, "x") for line in sample]
    for separator, spelling, weight in _USUAL:
        score = weight * _even_rows(separator, [s for s in sample if re.search(spelling, s)])
        scores[separator] = max(scores[separator], score)
    return (+scores).most_common()


def pair_separator(line: str, told: Separator | None) -> str | None:
    """What stands between the pairs, if `line` is several of them: `dog,perro;cat,gato;...`."""
    searched = without_markup(line)
    own = [mark for mark, _ in Counter(_unusual_marks(searched)).most_common(2)]
    shares = {}
    for mark in (";", "\t", ",", *own):
        parts = [
            part for part in searched.split(mark, _SAMPLE_LINES)[:_SAMPLE_LINES] if part.strip()
        ]
        if len(parts) > 2 and (ranked := [(told, 1)] if told else ranked_separators(parts)):
            widths = [filled(cells) for _, cells in ranked[0][0].records(parts)]
            # Split at the mark between the sides, the line would start with half a pair.
            shares[mark] = widths.count(2) / len(parts) if widths[0] > 1 else 0
    return max(
        (mark for mark in shares if shares[mark] > 0.5), key=shares.__getitem__, default=None
    )


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _unusual_marks(line: str) -> list[str]:
    return [m for m in _SYMBOLS.findall(line) if m not in ("=", ":", "–", "—") and len(m) <= 20]


def _even_rows(separator: Separator, lines: Sequence[str]) -> int:
    """How many rows have the most common number of cells, if that is two or more."""
    records = (cells for _, cells in separator.records(lines))
    # An odd number of quotes means that the line was split between two of them.
    rows = [cells for cells in records if filled(cells) > 1 and cells[0].count('"') % 2 == 0]
    # Empty cells count in a spreadsheet's rows, but not if only some lines end with a separator.
    widths = Counter(map(len, rows)), Counter(map(filled, rows))
    return max((count for each in widths for count in each.values()), default=0)
