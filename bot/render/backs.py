"""Face-down cards, and the gaps that taken cards leave."""

from functools import lru_cache

from PIL import Image

from bot.game.labels import Label
from bot.game.layouts import CARD_HEIGHT, Spot
from bot.render import shapes
from bot.render.palette import CLEAR
from bot.render.shapes import Point
from bot.render.sprites import SPRITES, Sketch, Sprite
from bot.render.themes import Ink

# The space for a label's letter or number. One above the other, both can be 1.5 times larger.
_TEXT_SIZE = (72, 45)
_TILTED_TEXT_SIZE = (62, 41)


def stamp_back(canvas: Image.Image, spot: Spot, scale: float) -> None:
    x, y = round(spot.x * scale), round(spot.y * scale)
    if spot.tilt:
        _assemble(canvas, x, y, spot.label, spot.tilt, scale)
    else:
        _upright(spot.label, scale).stamp(canvas, x, y)


def stamp_gap(canvas: Image.Image, spot: Spot, scale: float) -> None:
    _gap(spot.tilt, scale).stamp(canvas, round(spot.x * scale), round(spot.y * scale))


@lru_cache(maxsize=256)
def stacking(tilt: int, scale: float) -> tuple[int, int]:
    """The offset in pixels from a card's centre to its lower mark. The upper mark is opposite."""
    across, _ = shapes.turned((0, 22), tilt)
    return round(across * scale), round((28 - abs(tilt) / 10) * scale)


def _assemble(canvas: Image.Image, x: int, y: int, label: Label, tilt: int, scale: float) -> None:
    # Rows alternate between two colours, so that a row is easy to follow in any layout.
    background = Ink.ODD_BACK if ord(label.row) % 2 else Ink.EVEN_BACK
    size = _TILTED_TEXT_SIZE if tilt else _TEXT_SIZE
    across, down = stacking(tilt, scale)
    _blank(background, tilt, scale).stamp(canvas, x, y)
    _mark(label.row, size, Ink.LETTER, background, scale).stamp(canvas, x - across, y - down)
    _mark(str(label.column), size, Ink.BORDER, background, scale).stamp(
        canvas, x + across, y + down
    )


@SPRITES
def _upright(label: Label, scale: float) -> Sprite:
    """A whole back in one sprite, which is faster to stamp. Most cards are upright."""
    centre = round(CARD_HEIGHT * scale)
    sheet = Image.new("L", (2 * centre, 2 * centre), CLEAR)
    _assemble(sheet, centre, centre, label, 0, scale)
    return Sprite.cut_from(sheet).tiled(scale)


@SPRITES
def _blank(background: Ink, tilt: int, scale: float) -> Sprite:
    sketch = Sketch(92, scale)
    sketch.fill([shapes.moved(shapes.card(tilt, 1.5), (0, 1.5))], Ink.SHADOW, on=Ink.FELT)
    sketch.fill([shapes.card(tilt)], Ink.BORDER, on=Ink.SHADOW)
    sketch.fill([shapes.card(tilt, -4)], background, on=Ink.BORDER)
    return sketch.sprite()


@SPRITES
def _mark(text: str, size: Point, ink: Ink, background: Ink, scale: float) -> Sprite:
    sketch = Sketch(max(size), scale)
    sketch.write(text, size, ink, on=background)
    return sketch.sprite()


@SPRITES
def _gap(tilt: int, scale: float) -> Sprite:
    sketch = Sketch(92, scale)
    sketch.fill([shapes.card(tilt, -2)], Ink.GAP, on=Ink.FELT)
    return sketch.sprite() if tilt else sketch.sprite().tiled(scale)
