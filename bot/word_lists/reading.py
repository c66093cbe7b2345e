"""Takes the pairs from a list's rows, and notes each line that gives none."""

from collections import defaultdict
from dataclasses import dataclass, replace

from bot.game.refusal import Refused
from bot.game.server_packs import FEWEST_PAIRS, OwnPairs
from bot.word_lists.columns import choose_columns
from bot.word_lists.decoding import decode
from bot.word_lists.headers import is_header
from bot.word_lists.problems import RefusedList, Skip
from bot.word_lists.rows import split_rows

MOST_PAIRS = 5000
MOST_CHARACTERS_A_SIDE = 200


@dataclass(frozen=True, slots=True)
class WordList:
    """`skipped` has line numbers. `code_page` is the guessed encoding of a file not in Unicode."""

    pairs: tuple[tuple[str, str], ...]
    skipped: dict[Skip, list[int]]
    code_page: str | None = None


def read_file(
    data: bytes, filename: str, front: int | None = None, back: int | None = None
) -> WordList:
    """The pairs in a file. `front` and `back` are column numbers. Raises `Refused`."""
    text, encoding = decode(data, filename)
    certain = text.isascii() or encoding.lower().startswith("utf")
    return replace(read_text(text, front, back), code_page=None if certain else encoding)


def read_text(text: str, front: int | None = None, back: int | None = None) -> WordList:
    """The pairs in a text. `front` and `back` are column numbers. Raises `Refused`."""
    sheet = split_rows(text)
    columns = choose_columns(sheet, front, back)
    first = next((row for row in sheet.rows if all(map(row.cell, columns))), None)
    header = first if first and is_header(first.cells) else None
    # In a list of two columns, a third cell means that a side has the separator in it.
    is_wide = front is not None or sheet.ignored or (header and header.filled > 2)

    pairs: dict[tuple[str, str], tuple[str, str]] = {}
    skipped: dict[Skip, list[int]] = defaultdict(list)
    for row in sheet.rows:
        pair = row.cell(columns[0]), row.cell(columns[1])
        key = pair[0].casefold(), pair[1].casefold()
        if header and row.cells == header.cells:
            skipped[Skip.HEADER].append(row.line)
        elif not all(pair):
            skipped[Skip.ONE_SIDE].append(row.line)
        elif row.filled > 2 and not is_wide:
            skipped[Skip.EXTRA_SIDES].append(row.line)
        elif key in pairs:
            skipped[Skip.REPEATED].append(row.line)
        elif (length := max(map(len, pair))) > MOST_CHARACTERS_A_SIDE:
            raise Refused(
                "list_side_too_long", line=row.line, length=length, most=MOST_CHARACTERS_A_SIDE
            )
        elif len(pairs) == MOST_PAIRS:
            raise Refused("list_too_many_pairs", line=row.line, most=MOST_PAIRS)
        else:
            pairs[key] = pair

    if (usable := OwnPairs.of_words(pairs.values()).most_dealt) < FEWEST_PAIRS:
        refusal = RefusedList("list_too_few_pairs", found=usable, least=FEWEST_PAIRS)
        refusal.skipped = skipped
        raise refusal
    return WordList(tuple(pairs.values()), dict(skipped))
