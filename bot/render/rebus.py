"""Draws the show's rebus, whole. The board lays its cards on top."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw

from bot.game.layouts import Spread
from bot.game.rebus import Box, Part, PartKind, lay_out_clue
from bot.render.fonts import font

GROUND = (250, 226, 168)
PANEL = (255, 255, 255)
FRAME = (176, 122, 48)
INK = (32, 36, 54)
PLUS = (22, 122, 72)
MINUS = (204, 36, 48)

# Shares of a panel's height.
_CORNER = 0.12
_FRAME_WIDTH = 0.02
# The thickness of a plus's arms, as a share of its side.
_ARM = 0.28
# The height of the font's capitals, as a share of its size.
_CAPITALS = 0.7

_Pixels = tuple[int, int, int, int]


def draw_rebus(clue: tuple[str, ...], spread: Spread, size: tuple[int, int]) -> Image.Image:
    """An RGB picture of `size` pixels that covers the whole of `spread`."""
    image = Image.new("RGB", size, GROUND)
    pen = ImageDraw.Draw(image)
    across, down = size[0] / spread.width, size[1] / spread.height

    def pixels(box: Box) -> _Pixels:
        left, right = round(box.left * across), round(box.right * across)
        return left, round(box.top * down), right, round(box.bottom * down)

    for panel in lay_out_clue(clue, spread):
        height = panel.box.height * down
        width = max(1, round(height * _FRAME_WIDTH))
        pen.rounded_rectangle(pixels(panel.box), round(height * _CORNER), PANEL, FRAME, width)
        for part in panel.parts:
            box = pixels(part.box)
            match part.kind:
                case PartKind.PICTURE:
                    _paste_picture(image, part, box)
                case PartKind.SIGN:
                    _draw_sign(pen, part, box)
                case PartKind.LETTER:
                    # Sized from the unrounded box, so that all letters come out alike.
                    face = font(round(part.box.height * down / _CAPITALS))
                    pen.text(((box[0] + box[2]) // 2, box[3]), part.text, INK, face, "ms")
    return image


def _paste_picture(image: Image.Image, part: Part, box: _Pixels) -> None:
    left, top, right, bottom = box
    with Image.open(BytesIO(_picture_file(part.text))) as source:
        picture = source.convert("RGBA").resize((right - left, bottom - top))
    image.paste(picture, (left, top), picture)


def _draw_sign(pen: ImageDraw.ImageDraw, part: Part, box: _Pixels) -> None:
    left, top, right, bottom = box
    if part.text == "-":
        pen.rectangle(box, MINUS)
        return
    inset = round((right - left) * (1 - _ARM) / 2)
    pen.rectangle((left, top + inset, right, bottom - inset), PLUS)
    pen.rectangle((left + inset, top, right - inset, bottom), PLUS)


@lru_cache(maxsize=128)
def _picture_file(name: str) -> bytes:
    """Cached as a PNG, which takes a few kilobytes. Decoded, it takes a third of a megabyte."""
    return (files("assets") / "rebus" / "pictures" / f"{name}.png").read_bytes()
