"""Puts a server's own pictures on face-up cards.

They need more colours than the palette has. So a board that shows one is converted to RGB, and sent
as a JPEG, whose size hardly depends on how many are up.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from bot.game.cards import Card, OwnPicture
from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH, Spot
from bot.render import shapes
from bot.render.palette import CLEAR, palette
from bot.render.sprites import SPRITES, Sprite
from bot.render.themes import Theme

Jpegs = Mapping[str, bytes]  # by digest

_BORDER = 3  # in table units. The white edge keeps a dark picture apart from its ring
_OVERSAMPLING = 4
_ONLY_CLEAR = [255 * (index == CLEAR) for index in range(256)]


def stamp_window(canvas: Image.Image, spot: Spot, scale: float) -> None:
    """Clears the place of a card's picture. Whatever is stamped on it later stays on top."""
    _window(spot.tilt, scale).stamp(canvas, round(spot.x * scale), round(spot.y * scale))


def with_pictures(
    indices: Image.Image,
    theme: Theme,
    cards: Iterable[tuple[Spot, Card]],
    jpegs: Jpegs,
    scale: float,
) -> bytes:
    """A board as a JPEG, with a picture in the window of each of `cards` that has one."""
    coloured = indices.copy()
    coloured.putpalette(b"\xff\xff\xff" + palette(theme)[3:])  # `CLEAR` is white
    board = coloured.convert("RGB")
    for spot, card in cards:
        if isinstance(card, OwnPicture) and card.digest in jpegs:
            shape = _shape(spot.tilt, scale)
            left = round(spot.x * scale) - shape.width // 2
            top = round(spot.y * scale) - shape.height // 2
            box = left, top, left + shape.width, top + shape.height
            mask = ImageChops.darker(shape, indices.crop(box).point(_ONLY_CLEAR))
            board.paste(_face(jpegs[card.digest], spot.tilt, scale), box, mask)
    return as_jpeg(board)


def as_jpeg(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=80)
    return file.getvalue()


def rounded_face(jpeg: bytes, scale: float) -> tuple[Image.Image, Image.Image]:
    """An upright picture, and the mask that rounds its corners."""
    return _face(jpeg, 0, scale), _shape(0, scale)


def _face(jpeg: bytes, tilt: int, scale: float) -> Image.Image:
    """The picture in the middle of an image as large as its `_shape`.

    It is not cached, so memory does not grow with the number of servers.
    """
    width, height = (round((side - 2 * _BORDER) * scale) + 2 for side in (CARD_WIDTH, CARD_HEIGHT))
    picture = Image.open(BytesIO(jpeg), formats=["JPEG"])
    picture.draft("RGB", (width, height))
    face = picture.resize((width, height), Image.Resampling.HAMMING)
    if tilt:
        face = face.rotate(-tilt, Image.Resampling.BILINEAR, expand=True)
    across, down = _shape(tilt, scale).size
    left, top = (face.width - across) // 2, (face.height - down) // 2
    return face.crop((left, top, left + across, top + down))


@SPRITES
def _window(tilt: int, scale: float) -> Sprite:
    shape = _shape(tilt, scale)
    mask = shape.point(lambda cover: 255 if cover else 0, "1")
    clear = Image.new("L", shape.size, CLEAR)
    return Sprite(clear, mask, -(shape.width // 2), -(shape.height // 2))


@lru_cache(maxsize=128)
def _shape(tilt: int, scale: float) -> Image.Image:
    """How much of each pixel a card's picture covers."""
    outline = shapes.card(tilt, -_BORDER)
    across, down = (round(max(axis) * scale) + 1 for axis in zip(*outline, strict=True))
    centre = across * _OVERSAMPLING, down * _OVERSAMPLING
    cover = Image.new("L", (2 * centre[0], 2 * centre[1]))
    ImageDraw.Draw(cover).polygon(shapes.moved(outline, centre, scale * _OVERSAMPLING), 255)
    return cover.reduce(_OVERSAMPLING)
