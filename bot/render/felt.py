"""The table with no cards on it."""

from itertools import product

from PIL import Image, ImageDraw

from bot.render.palette import ramp
from bot.render.sprites import SPRITES, Sprite
from bot.render.themes import Ink

# The cloth has a pattern of faint diamonds. A finer texture would make the file larger, and would
# disappear when Discord shrinks the picture.
_REPEAT = (40, 56)
_REPEATS_IN_A_PATCH = (12, 4)


def felt(size: tuple[int, int], scale: float) -> Image.Image:
    """Cloth that darkens at the table's edge."""
    width, height = size
    cloth, patch = Image.new("L", size, None), _patch(scale)
    for x, y in product(
        range(0, width, patch.indices.width), range(0, height, patch.indices.height)
    ):
        patch.stamp(cloth, x, y)
    pen, band = ImageDraw.Draw(cloth), round(2 * scale)
    for step, shade in enumerate(ramp(Ink.SHADOW, Ink.FELT)):
        inset = step * band
        pen.rectangle((inset, inset, width - 1 - inset, height - 1 - inset), None, shade, band)
    return cloth


@SPRITES
def _patch(scale: float) -> Sprite:
    across, down = (round(side * scale / 2) for side in _REPEAT)
    width, height = 2 * across * _REPEATS_IN_A_PATCH[0], 2 * down * _REPEATS_IN_A_PATCH[1]
    patch = Image.new("L", (width, height), Ink.FELT)
    pen = ImageDraw.Draw(patch)
    for x, y in product(range(across, width, 2 * across), range(down, height, 2 * down)):
        pen.polygon([(x, y - down), (x + across, y), (x, y + down), (x - across, y)], Ink.PATTERN)
    return Sprite(patch, None, 0, 0)
