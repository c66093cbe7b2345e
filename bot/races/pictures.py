"""A bar for each week's turns over par."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.standings.pictures.plot import FAINT, INK, WIDTH, Plot

_HEIGHT = 270
_BAR, _BEST_BAR = "#55acee", "#78c159"
_WIDEST_BAR = 96
_FEWEST_WEEKS = 4  # the chart has room for at least these
_MOST_DATES = 6
_FLAT_BAR = 5  # the height of a week at par


class Bar(NamedTuple):
    value: float | None
    below: str
    above: str


def draw_weeks(bars: Sequence[Bar], caption: str) -> bytes:
    """The lowest bar is green, because it is the best."""
    values = [bar.value for bar in bars if bar.value is not None]
    slots = max(len(bars), _FEWEST_WEEKS)
    plot = Plot(_HEIGHT, (32, 104, WIDTH - 32, _HEIGHT - 62), (0, slots), (0, max([*values, 1])))
    plot.caption(32, caption)
    half = min(_WIDEST_BAR, 0.7 * (plot.right - plot.left) / slots) / 2
    plot.line([(plot.left, plot.bottom), (plot.right, plot.bottom)], FAINT, 2)
    for index, bar in enumerate(bars):
        x, top = plot.at(index + (slots - len(bars) + 1) / 2, bar.value or 0)
        if (len(bars) - 1 - index) % ceil(len(bars) / _MOST_DATES) == 0:
            plot.text((x, plot.bottom + 32), bar.below, 28)
        if bar.value is not None:
            top = min(top, plot.bottom - _FLAT_BAR)
            colour = _BEST_BAR if bar.value == min(values) else _BAR
            plot.block((x - half, top, x + half, plot.bottom), 2, colour)
            plot.text((x, top - 24), bar.above, 32 if slots <= 8 else 24, INK)
    return plot.png()
