"""Takes the pairs from a list's rows, and notes each line that gives none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game.server_packs import FEWEST_PAIRS, OwnPairs
from bot.game.word_pairs import Pairs
from bot.uploads.word_lists.columns import choose_columns, is_header, usual_width, without_gaps
from bot.uploads.word_lists.decoding import UNREADABLE, check_size, decode
from bot.uploads.word_lists.results import RefusedList, Skip, WordList
from bot.uploads.word_lists.rows import Sheet, split_rows
from bot.uploads.word_lists.workbooks import is_workbook, read_sheet

MOST_PAIRS = 5000
MOST_CHARACTERS_A_SIDE = 200


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user said about how to read a list. `front` and `back` are column numbers."""

    front: int | None = None
    back: int | None = None
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: bool | None = None


_NO_CHOICES = Choices()


def read_file(
    data: bytes, filename: str, choices: Choices = _NO_CHOICES, *, whole: bool = True
) -> WordList:
    """The pairs in a file, as `read_text` gives them. Raises `Refused`."""
    check_size(len(data), filename)
    if is_workbook(data):
        return _read(read_sheet(data, choices.sheet), choices, whole)
    text, encodings = decode(data, filename, choices.encoding)
    return _read(split_rows(text, choices.separator, encodings), choices, whole)


def read_text(text: str, choices: Choices = _NO_CHOICES, *, whole: bool = True) -> WordList:
    """The pairs in a text. A `whole` list must fill a board. Raises `Refused`."""
    return _read(split_rows(text, choices.separator), choices, whole)


def require_playable(pairs: Pairs) -> None:
    if len(pairs) > MOST_PAIRS:
        raise RefusedList("list_too_full", found=len(pairs), most=MOST_PAIRS)
    if (usable := OwnPairs.of_words(pairs).most_dealt) < FEWEST_PAIRS:
        raise RefusedList("list_too_few_pairs", found=usable, least=FEWEST_PAIRS)


def folded(pair: Iterable[str]) -> tuple[str, ...]:
    """Equal for two pairs of which one repeats the other."""
    return tuple(side.casefold() for side in pair)


def _read(sheet: Sheet, choices: Choices, whole: bool) -> WordList:
    with sheet.read.explaining():
        pairs = _take_pairs(sheet, choices)
        if whole:
            require_playable(pairs)
        _require_most_lines(sheet, pairs)
    return replace(sheet.read, pairs=pairs)


def _take_pairs(sheet: Sheet, choices: Choices) -> Pairs:
    """Adds the number of each line that gives no pair to `sheet.read.skipped`."""
    if not (choices.front or choices.back or sheet.is_from_anki or sheet.ignored):
        sheet = replace(sheet, rows=without_gaps(sheet.rows))
    columns = choose_columns(sheet, choices.front, choices.back)
    header = next((row for row in sheet.rows if all(map(row.cell, columns))), None)
    if not (header and (is_header(header, sheet) if choices.header is None else choices.header)):
        header = None
    # A cell beyond the last column means that a side has the separator in it. None has a tab.
    width = max(usual_width([header] if header else sheet.rows), max(columns) + 1)
    has_more_columns = sheet.ignored or (choices.front and sheet.separator.text == "\t")

    pairs: dict[tuple[str, ...], tuple[str, str]] = {}
    for row in sheet.rows:
        pair = row.cell(columns[0]), row.cell(columns[1])
        if header and row.cells == header.cells:
            skip = Skip.HEADER
        elif not all(pair):
            skip = Skip.ONE_SIDE
        elif any(row.cells[width:]) and not has_more_columns:
            skip = Skip.EXTRA_SIDES
        elif max(map(len, pair)) > MOST_CHARACTERS_A_SIDE:
            skip = Skip.TOO_LONG
        elif UNREADABLE in pair[0] + pair[1]:
            skip = Skip.UNREADABLE
        elif (key := folded(pair)) in pairs:
            skip = Skip.REPEATED
        elif len(pairs) == MOST_PAIRS:
            raise RefusedList("list_too_many_pairs", line=row.line, most=MOST_PAIRS)
        else:
            pairs[key] = pair
            continue
        sheet.read.skipped.setdefault(skip, []).append(row.line)
    return tuple(pairs.values())


def _require_most_lines(sheet: Sheet, pairs: Pairs) -> None:
    """A few lines may have any mark in them, so a reading that skips the rest is a wrong one."""
    skipped = sheet.read.skipped
    lines = sum(not row.is_comment for row in sheet.rows) - len(skipped.get(Skip.HEADER, ()))
    read = len(pairs) + len(skipped.get(Skip.REPEATED, ()))
    if not pairs or 2 * read < lines:
        raise RefusedList("list_mostly_skipped", found=read, lines=lines)
