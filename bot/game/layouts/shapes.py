"""Shaped layouts: a ring of cards along an outline, and straight rows inside it.

Rows alone would give stepped edges, and a shape of under a hundred cards could not be recognised.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean

from bot.game.layouts.bands import ACROSS, DOWN, Position
from bot.game.layouts.outlines import Outline

# Up to this many cards all lie on the ring. They can be read there, and the shape is clearer.
_MOST_IN_RING_ONLY = 18

_RING_SIZES = range(16, 52, 2)
_SCALES = range(100, 1600, 2)
_STEPS = 2048  # along half an outline
_ROW_OFFSETS = [DOWN * sixteenth // 16 for sixteenth in range(16)]

_Ring = tuple[Position, ...]


@dataclass(slots=True)
class _Row:
    """Room inside a ring, between the two cards at `left` and `right`."""

    y: int
    left: int
    right: int
    cards: int

    @property
    def copies(self) -> int:
        """A row that is off centre, in a heart's lobe, is laid twice: once on each side."""
        return 2 if self.left + self.right else 1

    @property
    def spare_width(self) -> int:
        return self.right - self.left - self.cards * ACROSS


def shaped(outline: Outline, cards: int) -> list[Position]:
    """The smallest ring with room for the other cards, and the best balanced way to add them."""
    if cards <= _MOST_IN_RING_ONLY:
        return list(_ring(outline, cards))

    def has_room(size: int) -> bool:
        return bool(_fillings(_ring(outline, size), cards - size))

    sizes = [size for size in _RING_SIZES if size < cards]
    ring = _ring(outline, sizes[bisect_left(sizes, True, key=has_room)])
    middle = fmean(card.y for card in ring)

    def imbalance(filling: list[Position]) -> float:
        heights = sorted(card.y - middle for card in filling)
        return sum((up + down) ** 2 for up, down in zip(heights, reversed(heights), strict=True))

    return [*ring, *min(_fillings(ring, cards - len(ring)), key=imbalance)]


@cache
def _ring(outline: Outline, cards: int) -> _Ring:
    """The smallest copy of `outline` for `cards`: the top one, the bottom one, then pairs."""
    pairs = cards // 2 - 1
    scale = _SCALES[bisect_left(_SCALES, pairs, key=lambda scale: len(_side(outline, scale)))]
    side = _side(outline, scale)[:pairs]
    ends = _on(outline, scale, 0), _on(outline, scale, _STEPS)
    return (*ends, *side, *(Position(-card.x, card.y) for card in side))


def _side(outline: Outline, scale: int) -> list[Position]:
    """As many cards as fit down the right side, between those at the two ends."""
    cards, bottom, step = [_on(outline, scale, 0)], _on(outline, scale, _STEPS), 0

    def clear(step: int) -> bool:
        return _apart(_on(outline, scale, step), cards[-1])

    while True:
        step = bisect_left(range(_STEPS), True, lo=step, key=clear)
        card = _on(outline, scale, step)
        if not _apart(card, bottom):
            return cards[1:]
        cards.append(card)


def _on(outline: Outline, scale: int, step: int) -> Position:
    x, y = outline(step / _STEPS)
    return Position(round(x * scale), round(y * scale))


def _apart(a: Position, b: Position) -> bool:
    return abs(a.x - b.x) >= ACROSS or abs(a.y - b.y) >= DOWN


def _fillings(ring: _Ring, cards: int) -> list[list[Position]]:
    """The ways to put `cards` inside `ring`, one for each height of the rows that has room."""
    choices = (_rows_inside(ring, offset) for offset in _ROW_OFFSETS)
    return [_fill(rows, cards) for rows in choices if _count(rows) >= cards]


def _rows_inside(ring: _Ring, offset: int) -> list[_Row]:
    """The rows in the middle and to the right of it. A heart's notch is outside."""
    heights = [card.y for card in ring]
    notch = ring[0].y
    rows = []
    for y in range((min(heights) // DOWN + 1) * DOWN + offset, max(heights), DOWN):
        in_the_way = sorted(card.x for card in ring if abs(card.y - y) < DOWN)
        for left, right in pairwise(in_the_way):
            cards = (right - left) // ACROSS - 1
            if cards > 0 and (left >= 0 or (right > 0 and y > notch)):
                rows.append(_Row(y, left, right, cards))
    return rows


def _count(rows: list[_Row]) -> int:
    return sum(row.cards * row.copies for row in rows)


def _fill(rows: list[_Row], cards: int) -> list[Position]:
    """Takes cards from the fullest rows until `cards` are left, and centres those."""
    while surplus := _count(rows) - cards:
        able = (row for row in rows if row.cards and row.copies <= surplus)
        min(able, key=lambda row: row.spare_width).cards -= 1
    return [
        Position(side * ((row.left + row.right + step * ACROSS) // 2), row.y)
        for row in rows
        for side in (1, -1)[: row.copies]
        for step in range(1 - row.cards, row.cards, 2)
    ]
