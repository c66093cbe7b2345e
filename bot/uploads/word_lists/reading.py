"""Takes the pairs from a list's rows, and notes each line that gives none."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game.server_packs import FEWEST_PAIRS, OwnPairs
from bot.game.word_pairs import Pairs
from bot.uploads.word_lists.columns import choose_columns
from bot.uploads.word_lists.decoding import UNREADABLE, decode
from bot.uploads.word_lists.headers import is_header
from bot.uploads.word_lists.problems import Alternative, RefusedList, Skip
from bot.uploads.word_lists.rows import Sheet, split_rows
from bot.uploads.word_lists.splitting import Mark

MOST_PAIRS = 5000
MOST_CHARACTERS_A_SIDE = 200


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user said about how to read a list. `front` and `back` are column numbers."""

    front: int | None = None
    back: int | None = None
    separator: str | None = None
    encoding: str | None = None


_NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class WordList:
    """`skipped` has line numbers. `encodings` is empty unless its first one is not certain."""

    pairs: Pairs
    skipped: dict[Skip, list[int]]
    separators: tuple[Alternative, ...] = ()
    encodings: tuple[Alternative, ...] = ()


def read_file(
    data: bytes, filename: str, choices: Choices = _NO_CHOICES, *, whole: bool = True
) -> WordList:
    """The pairs in a file, as `read_text` gives them. Raises `Refused`."""
    text, encodings = decode(data, filename, choices.encoding)
    try:
        return replace(read_text(text, choices, whole=whole), encodings=encodings)
    except RefusedList as refused:
        refused.encodings = encodings
        raise


def read_text(text: str, choices: Choices = _NO_CHOICES, *, whole: bool = True) -> WordList:
    """The pairs in a text. A `whole` list must fill a board. Raises `RefusedList`."""
    sheet = split_rows(text, choices.separator)
    skipped: dict[Skip, list[int]] = defaultdict(list)
    try:
        pairs = _take_pairs(sheet, choices, skipped)
        if whole:
            require_playable(pairs)
        _require_most_lines(sheet, pairs, skipped)
    except RefusedList as refused:
        refused.skipped, refused.separators = dict(skipped), sheet.separators
        raise
    return WordList(pairs, dict(skipped), sheet.separators)


def require_playable(pairs: Pairs) -> None:
    if len(pairs) > MOST_PAIRS:
        raise RefusedList("list_too_full", found=len(pairs), most=MOST_PAIRS)
    if (usable := OwnPairs.of_words(pairs).most_dealt) < FEWEST_PAIRS:
        raise RefusedList("list_too_few_pairs", found=usable, least=FEWEST_PAIRS)


def folded(pair: Iterable[str]) -> tuple[str, ...]:
    """Equal for two pairs of which one repeats the other."""
    return tuple(side.casefold() for side in pair)


def _take_pairs(sheet: Sheet, choices: Choices, skipped: dict[Skip, list[int]]) -> Pairs:
    """Adds the number of each line that gives no pair to `skipped`."""
    columns = choose_columns(sheet, choices.front, choices.back)
    first = next((row for row in sheet.rows if all(map(row.cell, columns))), None)
    typed = isinstance(sheet.separator, Mark)
    header = first if first and is_header(first.cells, typed=typed) else None
    if header and header.filled == 2 and sheet.is_from_anki:  # Anki and `as_file` write no header
        header = None
    # In a list of two columns, a third cell means that a side has the separator in it.
    is_wide = choices.front is not None or sheet.ignored or (header and header.filled > 2)

    pairs: dict[tuple[str, ...], tuple[str, str]] = {}
    for row in sheet.rows:
        pair = row.cell(columns[0]), row.cell(columns[1])
        if header and row.cells == header.cells:
            skipped[Skip.HEADER].append(row.line)
        elif not all(pair):
            skipped[Skip.ONE_SIDE].append(row.line)
        elif row.filled > 2 and not is_wide:
            skipped[Skip.EXTRA_SIDES].append(row.line)
        elif max(map(len, pair)) > MOST_CHARACTERS_A_SIDE:
            skipped[Skip.TOO_LONG].append(row.line)
        elif UNREADABLE in pair[0] + pair[1]:
            skipped[Skip.UNREADABLE].append(row.line)
        elif (key := folded(pair)) in pairs:
            skipped[Skip.REPEATED].append(row.line)
        elif len(pairs) == MOST_PAIRS:
            raise RefusedList("list_too_many_pairs", line=row.line, most=MOST_PAIRS)
        else:
            pairs[key] = pair
    return tuple(pairs.values())


def _require_most_lines(sheet: Sheet, pairs: Pairs, skipped: dict[Skip, list[int]]) -> None:
    """A few lines may have any mark in them, so a reading that skips the rest is a wrong one."""
    lines = sum(not row.is_comment for row in sheet.rows) - len(skipped.get(Skip.HEADER, ()))
    read = len(pairs) + len(skipped.get(Skip.REPEATED, ()))
    if not pairs or 2 * read < lines:
        raise RefusedList("list_mostly_skipped", found=read, lines=lines)
