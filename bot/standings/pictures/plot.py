"""A dark panel with axes and lines, sized to stay legible 340 pixels wide."""

from collections.abc import Sequence
from io import BytesIO
from itertools import count

from PIL import Image, ImageDraw

from bot.render.fonts import font
from bot.standings.pictures.lettering import fitted

Point = tuple[float, float]

PAPER = "#1b2129"
INK = "#f2f4f7"
FAINT = "#a3adba"
_GRID_LINE = "#343d49"

WIDTH = 800
_SCALE = 2  # Pillow does not smooth lines, so they are drawn large and reduced
_LABEL = 26
_CAPTION, _CAPTION_MARGIN = 32, 28


def ticks(low: float, high: float, most: int) -> range:
    """Round numbers, from at or below `low` to at or above `high`, in at most `most` steps."""
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    spans = (range(int(low // s * s), int(-(-high // s) * s) + 1, s) for s in steps)
    span = next(span for span in spans if len(span) <= most + 1)
    return span if len(span) > 1 else range(span.start, span.start + 2)


class Plot:
    """`box` is the part of the picture that the ranges `xs` and `ys` cover."""

    def __init__(self, height: int, box: tuple[int, int, int, int], xs: Point, ys: Point) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self.left, self.top, self.right, self.bottom = box
        self._xs, self._ys = xs, ys

    def at(self, x: float, y: float) -> Point:
        (x0, x1), (y0, y1) = self._xs, self._ys
        return (
            self.left + (self.right - self.left) * (x - x0) / (x1 - x0),
            self.bottom - (self.bottom - self.top) * (y - y0) / (y1 - y0),
        )

    def axes(self, across: int = 6, up: int = 6) -> None:
        (x0, x1), (y0, y1) = self._xs, self._ys
        for y in ticks(y0, y1, up):
            if y0 <= y <= y1:
                _, level = self.at(x0, y)
                self.line([(self.left, level), (self.right, level)], _GRID_LINE, 2)
                self.text((self.left - 14, level), str(y), anchor="rm")
        for x in ticks(x0, x1, across):
            if x0 <= x <= x1:
                self.text((self.at(x, y0)[0], self.bottom + 34), str(x))

    def upright(self, x: float, colour: str = FAINT) -> None:
        """A dashed line from top to bottom."""
        across, _ = self.at(x, 0)
        for y in range(self.top, self.bottom, 16):
            self.line([(across, y), (across, min(y + 7, self.bottom))], colour, 2)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
        self._draw.line(scaled, colour, round(width * _SCALE), joint="curve")

    def dot(self, centre: Point, radius: float, colour: str, *, square: bool = False) -> None:
        x, y = centre
        box = (x - radius, y - radius, x + radius, y + radius)
        self.block(box, radius / 4 if square else radius, colour)

    def block(self, box: tuple[float, float, float, float], corner: float, colour: str) -> None:
        self._draw.rounded_rectangle([edge * _SCALE for edge in box], corner * _SCALE, colour)

    def text(
        self, at: Point, text: str, size: int = _LABEL, colour: str = FAINT, anchor: str = "mm"
    ) -> None:
        self._draw.text((at[0] * _SCALE, at[1] * _SCALE), text, colour, font(size * _SCALE), anchor)

    def caption(self, y: int, text: str) -> None:
        """Unlike `text`, it takes words of any language."""
        width = WIDTH - 2 * _CAPTION_MARGIN
        text, face = fitted(text, width * _SCALE, _CAPTION * _SCALE, _LABEL * _SCALE)
        self._draw.text((_CAPTION_MARGIN * _SCALE, y * _SCALE), text, INK, face, "lm")

    def png(self) -> bytes:
        out = BytesIO()
        self._image.reduce(_SCALE).save(out, "PNG", compress_level=3)
        return out.getvalue()
