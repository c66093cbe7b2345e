"""Keeps a picture low enough to share a phone's screen with the board's text and keys."""

from collections import Counter
from dataclasses import replace
from math import ceil

from bot.game.layouts.spots import Spread

# One pack with its jokers. More cards would be too small to read in so low a picture.
MOST_CARDS_ON_ONE_SCREEN = 54

_KEYS_IN_A_ROW = 5
_USUAL_KEY_ROWS = 4
_MOST_KEY_ROWS = 5

# Heights as shares of the picture's width, which is about 340 pixels on a phone.
_PICTURE_HEIGHT = 0.85
_KEY_ROW_HEIGHT = 0.14
_MESSAGE_HEIGHT = 0.16  # one line, with its author's name
_HEIGHT_UNDER_TEXT = 1.65  # for the picture, the keys and any messages below them


def most_height(rows: int, longest_row: int) -> float:
    """The height that is left for the picture of such a table, as a share of its width."""
    extra_rows = max(0, _key_rows(rows, longest_row) - _USUAL_KEY_ROWS)
    return _PICTURE_HEIGHT - _KEY_ROW_HEIGHT * extra_rows


def room_for_messages(spread: Spread) -> int:
    """How many short messages fit under this table's picture and keys, with its text in view."""
    keys = _KEY_ROW_HEIGHT * min(_key_rows(*_size(spread)), _MOST_KEY_ROWS)
    left = _HEIGHT_UNDER_TEXT - spread.height / spread.width - keys
    return max(0, int(left / _MESSAGE_HEIGHT))


def widened(spread: Spread) -> Spread:
    """`spread` with empty table added at both sides, if its picture would be too high.

    Discord scales a picture to the width of the screen, so a wider one is shown lower.
    """
    if len(spread.spots) > MOST_CARDS_ON_ONE_SCREEN:
        return spread
    side = ceil((spread.height / most_height(*_size(spread)) - spread.width) / 2)
    if side <= 0:
        return spread
    spots = tuple(replace(spot, x=spot.x + side) for spot in spread.spots)
    return Spread(spread.width + 2 * side, spread.height, spots)


def _size(spread: Spread) -> tuple[int, int]:
    """The number of rows, and the length of the longest."""
    lengths = Counter(spot.label.row for spot in spread.spots).values()
    return len(lengths), max(lengths)


def _key_rows(rows: int, longest_row: int) -> int:
    """There is a key for each row and for `More`, and under those a key for each column."""
    return ceil((rows + 1) / _KEYS_IN_A_ROW) + ceil(longest_row / _KEYS_IN_A_ROW)
