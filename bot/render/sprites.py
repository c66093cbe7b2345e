"""Small smooth-edged pictures in palette indices, drawn once and stamped on every board."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Self

from PIL import Image, ImageDraw

from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH
from bot.game.layouts.bands import GUTTER
from bot.render.cache import ByteCache
from bot.render.fonts import font
from bot.render.palette import CLEAR, ramp
from bot.render.shapes import Outline, Point, moved
from bot.render.themes import Ink

_OVERSAMPLING = 4

# Lettering is drawn once at this size and shrunk, so that one font serves every scale.
_FONT_SIZE = 200


@dataclass(frozen=True, slots=True)
class Sprite:
    """`left` and `top` are measured from the point that it is stamped at."""

    indices: Image.Image
    mask: Image.Image | None
    left: int
    top: int

    @classmethod
    def cut_from(cls, sheet: Image.Image) -> Self:
        """What is drawn on `sheet`, to be stamped by the sheet's centre."""
        box = sheet.getbbox() or (0, 0, 1, 1)
        indices = sheet.crop(box)
        mask = indices.point(lambda index: 0 if index == CLEAR else 255, "1")
        return cls(indices, mask, box[0] - sheet.width // 2, box[1] - sheet.height // 2)

    def tiled(self, scale: float) -> "Sprite":
        """An upright card on a rectangle of felt. With no mask, it stamps many times faster."""
        across, down = (int((side + GUTTER) * scale / 2) for side in (CARD_WIDTH, CARD_HEIGHT))
        tile = Image.new("L", (2 * across, 2 * down), Ink.FELT)
        self.stamp(tile, across, down)
        return Sprite(tile, None, -across, -down)

    def stamp(self, canvas: Image.Image, x: int, y: int) -> None:
        # The checks in `Image.paste` take longer than copying a card, so this calls Pillow's core.
        indices, left, top = self.indices.im, x + self.left, y + self.top
        width, height = indices.size
        box = left, top, left + width, top + height
        if self.mask:
            canvas.im.paste(indices, box, self.mask.im)
        else:
            canvas.im.paste(indices, box)

    def weight(self) -> int:
        return self.indices.width * self.indices.height * (2 if self.mask else 1)


# A card is a tilted blank with upright marks stamped on it, so the number of sprites is tilts plus
# marks, not tilts times marks. The sprites of every pack and layout fit in this limit together.
SPRITES = ByteCache(24 * 2**20, Sprite.weight)


class Sketch:
    """A sprite that is being drawn, up to `reach` table units from its centre.

    Each layer names the ink that its edge lies `on`, and blends into that.
    """

    def __init__(self, reach: float, scale: float) -> None:
        self._scale = scale
        self._centre = ceil(reach * scale)
        self._sheet = Image.new("L", (2 * self._centre,) * 2, CLEAR)

    def fill(self, outlines: Iterable[Outline], ink: Ink, on: Ink) -> None:
        cover = Image.new("L", (self._sheet.width * _OVERSAMPLING,) * 2)
        pen, centre = ImageDraw.Draw(cover), self._centre * _OVERSAMPLING
        for outline in outlines:
            pen.polygon(moved(outline, (centre, centre), self._scale * _OVERSAMPLING), 255)
        self._add_layer(cover.reduce(_OVERSAMPLING), ink, on)

    def write(self, text: str, room: Point, ink: Ink, on: Ink) -> None:
        """Centred text as high as `room`, and narrowed if it would be wider."""
        face = font(_FONT_SIZE)
        large = Image.new("L", (ceil(face.getlength(text)), 2 * _FONT_SIZE))
        ImageDraw.Draw(large).text((0, 0), text, 255, face)
        large = large.crop(large.getbbox())
        width = min(room[0], large.width * room[1] / large.height)
        size = round(width * self._scale), round(room[1] * self._scale)
        small = large.resize(size, Image.Resampling.BOX)
        cover = Image.new("L", self._sheet.size)
        cover.paste(small, (self._centre - size[0] // 2, self._centre - size[1] // 2))
        self._add_layer(cover, ink, on)

    def sprite(self) -> Sprite:
        return Sprite.cut_from(self._sheet)

    def _add_layer(self, cover: Image.Image, ink: Ink, on: Ink) -> None:
        indices, touched = _shading(ink, on)
        self._sheet.paste(cover.point(indices), mask=cover.point(touched, "1"))


@cache
def _shading(ink: Ink, on: Ink) -> tuple[list[int], list[int]]:
    """For each degree to which `ink` covers a pixel: its index, and whether it shows at all."""
    shades = ramp(on, ink)
    indices = [int(shades[round(cover / 255 * (len(shades) - 1))]) for cover in range(256)]
    return indices, [0 if index == on else 255 for index in indices]
