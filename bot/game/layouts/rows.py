"""Layouts in straight rows: `grid`, `compact`, a button board and a host's drawing."""

from collections.abc import Callable, Iterator
from math import ceil

from bot.game.layouts.bands import ACROSS, DOWN, GUTTER, MARGIN, Position
from bot.game.layouts.screen import MOST_CARDS_ON_ONE_SCREEN, most_height

# The approximate size, in pixels, within which Discord shows a picture.
DESKTOP = (550, 350)
PHONE = (340, 420)

_LONGEST_ROW = 20
_TRADITIONAL = {16: 4, 52: 13, 54: 9, 104: 13}

_Size = tuple[float, float]


def grid(cards: int) -> Iterator[Position]:
    """The traditional rectangle, or one that suits a desktop. Full rows count more than size."""
    across = _TRADITIONAL.get(cards) or _best_row(cards, lambda *_: DESKTOP, short_row_factor=0.72)
    return _rows(cards, across)


def compact(cards: int) -> Iterator[Position]:
    """The largest cards that a phone can show, in full rows if those are only a little smaller."""

    def space(rows: int, across: int) -> _Size:
        if cards > MOST_CARDS_ON_ONE_SCREEN:
            return PHONE
        return PHONE[0], PHONE[0] * most_height(rows, across)

    return _rows(cards, _best_row(cards, space, short_row_factor=0.92))


def buttons(cards: int, across: int) -> Iterator[Position]:
    return (Position(i % across * ACROSS, i // across * DOWN) for i in range(cards))


def drawn(drawing: str) -> Iterator[Position]:
    for row, line in enumerate(drawing.splitlines()):
        yield from (Position(i * ACROSS, row * DOWN) for i, mark in enumerate(line) if mark == "#")


def _rows(cards: int, across: int) -> Iterator[Position]:
    """Centred rows of `across` cards. If cards are missing, the first and last are shorter."""
    lengths = [across] * ceil(cards / across)
    missing = -cards % across
    lengths[0] -= missing // 2
    lengths[-1] -= missing - missing // 2
    for row, length in enumerate(lengths):
        indent = (across - length) * ACROSS // 2
        yield from (Position(indent + column * ACROSS, row * DOWN) for column in range(length))


def _best_row(cards: int, space: Callable[[int, int], _Size], short_row_factor: float) -> int:
    """The row length that shows the cards largest.

    `space` gives the pixels available for so many rows and columns. The size of the cards is
    multiplied by `short_row_factor` if not every row is full.
    """

    def score(across: int) -> tuple[float, int]:
        rows, missing = ceil(cards / across), -cards % across
        border = 2 * MARGIN - GUTTER
        width, height = space(rows, across)
        scale = min(width / (across * ACROSS + border), height / (rows * DOWN + border))
        return scale * (short_row_factor if missing else 1), -missing

    return max(range(2, min(cards, _LONGEST_ROW) + 1), key=score)
