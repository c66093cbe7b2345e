"""Finds what stands between the two sides of a pair, and between one pair and the next."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.uploads.word_lists.splitting import (
    Delimiter,
    Mark,
    Separator,
    separator_named,
    without_markup,
)

# Separators are found from this many lines, taken evenly from the whole list.
_SAMPLE_LINES = 300

# Each usual separator, a way to write it, and how much a line that has it counts. A tab is never
# punctuation. A comma or a semicolon with a space after it usually is.
_USUAL: tuple[tuple[Separator, str, int], ...] = (
    (Delimiter("\t"), "", 16),
    (Mark("="), r"\s[=＝]\s", 11),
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
