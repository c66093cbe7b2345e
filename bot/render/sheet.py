"""All the cards of a pack of pictures on one sheet, each with its number."""

from collections.abc import Sequence
from math import ceil, sqrt

from PIL import Image, ImageDraw

from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH
from bot.render.fonts import font
from bot.render.own_pictures import as_jpeg, rounded_face
from bot.render.themes import COLOURS, Ink, Theme

_WIDTH = 1200
_FEWEST_ACROSS = 4
_GAP = 4  # in table units


def draw_sheet(jpegs: Sequence[bytes]) -> bytes:
    """A JPEG that is about as high as it is wide, or lower."""
    across = max(_FEWEST_ACROSS, ceil(sqrt(len(jpegs) * CARD_HEIGHT / CARD_WIDTH)))
    scale = round(_WIDTH / (across * CARD_WIDTH + 2 * _GAP), 2)
    height = (ceil(len(jpegs) / across) * CARD_HEIGHT + 2 * _GAP) * scale
    colours = COLOURS[Theme.CLASSIC]
    sheet = Image.new("RGB", (_WIDTH, round(height)), colours[Ink.FELT])
    pen, digits = ImageDraw.Draw(sheet), font(round(14 * scale) + 16)
    for index, jpeg in enumerate(jpegs):
        row, column = divmod(index, across)
        x = round((_GAP + 2 + column * CARD_WIDTH) * scale)
        y = round((_GAP + 2 + row * CARD_HEIGHT) * scale)
        face, mask = rounded_face(jpeg, scale)
        sheet.paste(face, (x, y), mask)
        corner, dark = (x + 7 * scale, y + 3 * scale), colours[Ink.SHADOW]
        pen.text(corner, str(index + 1), "white", digits, stroke_width=4, stroke_fill=dark)
    return as_jpeg(sheet)
