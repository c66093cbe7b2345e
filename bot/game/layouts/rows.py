"""Layouts in straight rows: `grid`, `compact` and a host's drawing."""

from collections.abc import Iterator
from math import ceil

from bot.game.layouts.bands import ACROSS, DOWN, GUTTER, MARGIN, Position

# About the room, in pixels, that Discord gives a picture.
DESKTOP = (550, 350)
PHONE = (340, 420)

_LONGEST_ROW = 20
_TRADITIONAL = {16: 4, 52: 13, 54: 9, 104: 13}


def grid(cards: int) -> Iterator[Position]:
    """The traditional rectangle, or one that suits a desktop, even at some cost in size."""
    return _rows(cards, _TRADITIONAL.get(cards) or _best_row(cards, DESKTOP, ragged=0.72))


def compact(cards: int) -> Iterator[Position]:
    """The largest cards that a phone can show, in full rows where those cost very little."""
    return _rows(cards, _best_row(cards, PHONE, ragged=0.92))


def buttons(cards: int) -> Iterator[Position]:
    """Rows of Discord's five buttons, or of four if those make a full rectangle of up to 4 rows."""
    across = 4 if cards in (8, 12, 16) else 5
    return (Position(i % across * ACROSS, i // across * DOWN) for i in range(cards))


def drawn(drawing: str) -> Iterator[Position]:
    for row, line in enumerate(drawing.splitlines()):
        yield from (Position(i * ACROSS, row * DOWN) for i, mark in enumerate(line) if mark == "#")


def _rows(cards: int, across: int) -> Iterator[Position]:
    """Centred rows of `across` cards. The first and last share any shortfall, for symmetry."""
    lengths = [across] * ceil(cards / across)
    missing = -cards % across
    lengths[0] -= missing // 2
    lengths[-1] -= missing - missing // 2
    for row, length in enumerate(lengths):
        indent = (across - length) * ACROSS // 2
        yield from (Position(indent + column * ACROSS, row * DOWN) for column in range(length))


def _best_row(cards: int, room: tuple[int, int], ragged: float) -> int:
    """The row length that makes cards largest in `room`, times `ragged` if a row falls short."""

    def merit(across: int) -> tuple[float, int]:
        border = 2 * MARGIN - GUTTER
        width, height = across * ACROSS + border, ceil(cards / across) * DOWN + border
        missing = -cards % across
        return min(room[0] / width, room[1] / height) * (ragged if missing else 1), -missing

    return max(range(2, min(cards, _LONGEST_ROW) + 1), key=merit)
