"""How a board shares a phone's screen with its keys and with the chat below it.

Sizes are in pixels on a screen of 360 by 720. They are estimates of Discord's app.
"""

from collections import Counter
from dataclasses import replace
from math import ceil

from bot.game.layouts.spots import Spread

BUTTONS_ACROSS = 4  # Discord allows five, but those wrap on a phone
MOST_KEY_ROWS = 5
ABOVE_BUTTONS = (750, 440)  # the picture of the cards that are up, in its own pixels

# One pack with its jokers. More cards would be too small to read in so low a picture.
MOST_CARDS_ON_ONE_SCREEN = 54

# Heights as shares of the picture's width.
_PICTURE_HEIGHT = 0.85
_EXTRA_KEY_ROW = 0.28  # so that a table whose keys do not all fit is seldom chosen

_WIDTH = 310
_HEIGHT_UNDER_TEXT = 555  # for the picture, the buttons and any messages below them
_HIGHEST_PICTURE = 350
_BUTTON_ROW = 38
_AUTHOR = 34
_LINE = 20
_CHARACTERS_IN_A_LINE = 40

SHORT_MESSAGE = _AUTHOR + _LINE


def most_height(rows: int, longest_row: int) -> float:
    """The height that is left for the picture of such a table, as a share of its width."""
    extra_rows = max(0, _key_rows(rows, longest_row) - MOST_KEY_ROWS)
    return _PICTURE_HEIGHT - _EXTRA_KEY_ROW * extra_rows


def room_under(button_rows: int, picture_height: float, extra_lines: int) -> float:
    """The height of the messages that fit under a board, with its first line still in view.

    `picture_height` is a share of the picture's width.
    """
    picture = min(_WIDTH * picture_height, _HIGHEST_PICTURE)
    used = picture + _BUTTON_ROW * button_rows + _LINE * extra_lines
    return _HEIGHT_UNDER_TEXT - used


def message_height(text: str, *, has_picture: bool) -> int:
    lines = sum(max(1, ceil(len(line) / _CHARACTERS_IN_A_LINE)) for line in text.split("\n"))
    return _AUTHOR + _LINE * lines + _HIGHEST_PICTURE * has_picture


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
    """There are keys for the rows, and under them keys for the columns. `More` fills a gap."""
    full = rows % BUTTONS_ACROSS == longest_row % BUTTONS_ACROSS == 0
    return ceil(rows / BUTTONS_ACROSS) + ceil(longest_row / BUTTONS_ACROSS) + full
