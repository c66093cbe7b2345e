"""Which two columns of a list are the sides of its cards."""

from itertools import islice
from statistics import median_high

from bot.uploads.word_lists.problems import Column, RefusedList
from bot.uploads.word_lists.rows import Row, Sheet

_MOST_COLUMNS_SHOWN = 12
_EXAMPLES = 2


def choose_columns(sheet: Sheet, front: int | None, back: int | None) -> tuple[int, int]:
    """The indexes of the two sides. `front` and `back` are what the user asked for."""
    rows = [row for row in sheet.rows if row.filled > 1]
    if not rows:
        raise RefusedList("list_has_no_pairs")
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    # A cell that lies beyond the end of most rows is a fault in its line, and not a column.
    width = median_high(len(row.cells) for row in rows)
    usual = sorted(index for index in used if index < width and index not in sheet.ignored)
    asked = [number - 1 for number in (front, back) if number is not None]

    if missing := [index for index in asked if index not in used]:
        refusal = RefusedList("list_column_empty", number=missing[0] + 1)
    elif len(asked) == 2 and front != back:
        return asked[0], asked[1]
    elif asked:
        refusal = RefusedList("list_needs_two_columns")
    elif len(usual) == 2:
        return usual[0], usual[1]
    elif len(usual) < 2:
        raise RefusedList("list_has_no_pairs")
    elif named := _named_sides(rows[0]):
        return named
    else:
        refusal = RefusedList("list_is_wide", columns=len(usual))
    refusal.columns = tuple(_column(rows, index) for index in usual[:_MOST_COLUMNS_SHOWN])
    raise refusal


def _named_sides(header: Row) -> tuple[int, int] | None:
    names = [cell.lower() for cell in header.cells]
    if "front" in names and "back" in names:
        return names.index("front"), names.index("back")
    return None


def _column(rows: list[Row], index: int) -> Column:
    cells = filter(None, (row.cell(index) for row in rows))
    return Column(index + 1, tuple(islice(cells, _EXAMPLES)))
