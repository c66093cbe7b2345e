"""Where a rebus lies under the cards, and how much of it is visible. Lengths are a spread's."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH, Spread
from bot.game.view import View

PICTURE_MARK = ":"
WORD_BREAK = "/"
SIGNS = ("+", "-")

# Lengths before a clue is scaled to its table. The side of a picture is 1.
_LETTER_HEIGHT = 0.48
_LETTER_WIDTH = 0.44
_ODD_LETTER_WIDTHS = {
    "I": 0.38,
    **dict.fromkeys("ABCKRVXYZ", 0.49),
    **dict.fromkeys("DGHNOQU", 0.54),
    "M": 0.6,
    "W": 0.7,
}
_SIGN_SIDE = 0.3
_SIGN_STROKE = 0.09
_TOKEN_GAP = 0.09
_PANEL_PADDING = 0.13
_PANEL_HEIGHT = 1.2
_PANEL_GAP = 0.2

# Without it, the puzzle would show at the rounded corners of the outer cards.
_MARGIN = 8


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def overlap(self, other: "Box") -> float:
        """The area that both boxes share."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)

    def moved(self, x: float, y: float, scale: float = 1) -> "Box":
        """Scaled about the origin, and then shifted."""
        left, top, right, bottom = (side * scale for side in self)
        return Box(x + left, y + top, x + right, y + bottom)


class PartKind(Enum):
    PICTURE = auto()
    LETTER = auto()  # or a digit
    SIGN = auto()


class Part(NamedTuple):
    """A picture, a letter or a sign. For a picture, `text` is its name."""

    kind: PartKind
    text: str
    box: Box


class Panel(NamedTuple):
    """The parts that make one word of the answer, and their frame."""

    box: Box
    parts: tuple[Part, ...]

    def moved(self, x: float, y: float, scale: float) -> "Panel":
        parts = (part._replace(box=part.box.moved(x, y, scale)) for part in self.parts)
        return Panel(self.box.moved(x, y, scale), tuple(parts))


@lru_cache(maxsize=32)
def pieces(spread: Spread) -> tuple[Box, ...]:
    """The area of the table that each spot covers. Together they cover all of the table."""
    rows = _rows(spread)
    return tuple(
        Box(left, top, right, bottom)
        for row, (top, bottom) in zip(
            rows.values(), _divide(list(rows), spread.height), strict=True
        )
        for left, right in _divide(row, spread.width)
    )


@lru_cache(maxsize=128)
def lay_out_clue(clue: tuple[str, ...], spread: Spread) -> tuple[Panel, ...]:
    """A clue's words in reading order, all under cards and as large as they can be."""
    runs = groupby(clue, lambda token: token == WORD_BREAK)
    words = [_panel(list(tokens)) for is_break, tokens in runs if not is_break]
    # If the height limits the scale, several wrappings give the same. The most even looks best.
    area, lines = max(
        product(_covered_areas(spread), _wrappings(words)),
        key=lambda choice: (_scale(*choice), -max(map(_length, choice[1]))),
    )
    scale = _scale(area, lines)
    # Spare height goes between the lines too, so that the puzzle spreads over the table.
    line_gap = (area.height - scale * _height(lines)) / (len(lines) + 1)
    panels = []
    for number, line in enumerate(lines):
        x = area.left + (area.width - scale * _length(line)) / 2
        y = area.top + line_gap + number * (scale * (_PANEL_HEIGHT + _PANEL_GAP) + line_gap)
        for word in line:
            panels.append(word.moved(x, y, scale))
            x += scale * (word.box.width + _PANEL_GAP)
    return tuple(panels)


def covered(view: View) -> tuple[Box, ...]:
    """The pieces that still have a card on them, face up or down."""
    lying = {*view.face_down, *view.cards_up}
    spots = zip(view.spread.spots, pieces(view.spread), strict=True)
    return tuple(piece for spot, piece in spots if spot.label in lying)


def share_shown(box: Box, cover: Sequence[Box]) -> float:
    """How much of `box` is not under the pieces in `cover`, from 0 to 1."""
    # Rounded, because the overlaps of a wholly covered box add up to its area only roughly.
    return round(1 - sum(map(box.overlap, cover)) / box.area, 6)


def _rows(spread: Spread) -> dict[int, list[int]]:
    """The cards' centres: each row's y, and the xs along it."""
    rows = groupby(spread.spots, lambda spot: spot.y)
    return {y: [spot.x for spot in row] for y, row in rows}


def _divide(centres: Sequence[int], length: int) -> Iterator[tuple[int, int]]:
    return pairwise([0, *((a + b) // 2 for a, b in pairwise(centres)), length])


def _covered_areas(spread: Spread) -> Iterator[Box]:
    """Rectangles that lie wholly under cards: one for each length of row."""
    rows = _rows(spread)
    across, down = CARD_WIDTH / 2 - _MARGIN, CARD_HEIGHT / 2 - _MARGIN
    for left, right in sorted({(row[0], row[-1]) for row in rows.values()}):
        ys = [y for y, row in rows.items() if row[0] <= left and right <= row[-1]]
        yield Box(left - across, ys[0] - down, right + across, ys[-1] + down)


def _panel(tokens: Sequence[str]) -> Panel:
    """One word at the origin, unscaled."""
    parts = []
    x = _PANEL_PADDING
    for token in tokens:
        for kind, text, width, height in _shapes(token):
            top = (_PANEL_HEIGHT - height) / 2
            parts.append(Part(kind, text, Box(x, top, x + width, top + height)))
            x += width
        x += _TOKEN_GAP
    return Panel(Box(0, 0, x - _TOKEN_GAP + _PANEL_PADDING, _PANEL_HEIGHT), tuple(parts))


def _shapes(token: str) -> list[tuple[PartKind, str, float, float]]:
    if token.startswith(PICTURE_MARK):
        return [(PartKind.PICTURE, token.removeprefix(PICTURE_MARK), 1, 1)]
    if token in SIGNS:
        return [(PartKind.SIGN, token, _SIGN_SIDE, _SIGN_SIDE if token == "+" else _SIGN_STROKE)]
    return [
        (PartKind.LETTER, letter, _ODD_LETTER_WIDTHS.get(letter, _LETTER_WIDTH), _LETTER_HEIGHT)
        for letter in token
    ]


def _length(line: Sequence[Panel]) -> float:
    return sum(word.box.width + _PANEL_GAP for word in line) - _PANEL_GAP


def _height(lines: Sequence[Sequence[Panel]]) -> float:
    return len(lines) * (_PANEL_HEIGHT + _PANEL_GAP) - _PANEL_GAP


def _scale(area: Box, lines: Sequence[Sequence[Panel]]) -> float:
    return min(area.width / max(map(_length, lines)), area.height / _height(lines))


def _wrappings(words: Sequence[Panel]) -> Iterator[list[Sequence[Panel]]]:
    """Every way to break `words` into lines. A clue has few words, so trying all is quick."""
    for breaks in range(len(words)):
        for cuts in combinations(range(1, len(words)), breaks):
            yield [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]
