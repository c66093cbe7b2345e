"""Scatters tilted cards by sliding each up the table until it meets those already there."""

from collections.abc import Iterator
from functools import cache, partial
from math import ceil, cos, floor, radians, sin, sqrt
from operator import sub
from random import Random

from bot.game.layouts.bands import ACROSS, DOWN, Position
from bot.game.layouts.screen import MOST_CARDS_ON_ONE_SCREEN

# Few, because the renderer keeps a sprite for each.
TILTS = range(-30, 31, 5)

# The table is divided into vertical strips this wide, to record how far down each is filled.
_STRIP = 10

# A card takes the highest of this many random positions. More make a denser table, more slowly.
_TRIES = 14

# The table is as wide as a square with this area for each card. A scattered card needs about
# 27,000, so the first gives a table that is wider than high, and the second one just higher.
_ONE_SCREEN_AREA, _LARGE_AREA = 34_000, 24_000

_Edge = tuple[int, ...]


def spaghetti(cards: int, rng: Random) -> Iterator[Position]:
    # `SystemRandom` calls the kernel for each number, and this function needs thousands.
    rng = Random(rng.getrandbits(64))
    area = _ONE_SCREEN_AREA if cards <= MOST_CARDS_ON_ONE_SCREEN else _LARGE_AREA
    filled = _uneven_start(round(sqrt(cards * area) / _STRIP), rng)
    for tilt in rng.choices(TILTS, k=cards):
        top, bottom = _edges(tilt)
        rest = partial(_resting_height, filled, top)
        starts = range(len(filled) - len(top) + 1)
        # Both sides are always tried. Random tries seldom reach them, and they would stay empty.
        start = min([starts[0], starts[-1], *rng.choices(starts, k=_TRIES)], key=rest)
        start = min(starts[max(0, start - 3) : start + 4], key=rest)
        y = rest(start)
        filled[start : start + len(top)] = [y + depth for depth in bottom]
        yield Position((2 * start + len(top)) * _STRIP // 2, y, tilt)


def _uneven_start(strips: int, rng: Random) -> list[int]:
    """A top edge with random steps. On a straight one, the first cards would form a row."""
    step = ACROSS // _STRIP * 2
    heights = [rng.randrange(DOWN // 3) for _ in range(strips // step + 1)]
    return [heights[strip // step] for strip in range(strips)]


def _resting_height(filled: list[int], top: _Edge, start: int) -> int:
    return int(max(map(sub, filled[start : start + len(top)], top)))


@cache
def _edges(tilt: int) -> tuple[_Edge, _Edge]:
    """How high and how low a card with its gutter reaches in each strip, from its centre."""
    cosine, sine = cos(radians(tilt)), sin(radians(tilt))
    corners = [
        (x * cosine - y * sine, x * sine + y * cosine)
        for x in (-ACROSS / 2, ACROSS / 2)
        for y in (-DOWN / 2, DOWN / 2)
    ]
    sides = [(corners[a], corners[b]) for a, b in ((0, 1), (1, 3), (3, 2), (2, 0))]
    strips = ceil(2 * max(x for x, _ in corners) / _STRIP)
    top = []
    for strip in range(strips):
        left = (strip - strips / 2) * _STRIP
        heights = [y for x, y in corners if left <= x <= left + _STRIP] + [
            y0 + (y1 - y0) * (x - x0) / (x1 - x0)
            for x in (left, left + _STRIP)
            for (x0, y0), (x1, y1) in sides
            if min(x0, x1) < x < max(x0, x1)
        ]
        top.append(floor(min(heights)))
    # A card looks the same upside down.
    return tuple(top), tuple(-height for height in reversed(top))
