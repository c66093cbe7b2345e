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

# A label's letter stands over its number, which lets both be half as large again.
_ROOM = (72, 45)
_TILTED_ROOM = (62, 41)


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
    """The pixels from a card's centre to its lower mark. The upper one lies opposite."""
    across, _ = shapes.turned((0, 22), tilt)
    return round(across * scale), round((28 - abs(tilt) / 10) * scale)


def _assemble(canvas: Image.Image, x: int, y: int, label: Label, tilt: int, scale: float) -> None:
    # Rows take turns between two packs' backs, which leads the eye along a row in any layout.
    ground = Ink.ODD_BACK if ord(label.row) % 2 else Ink.EVEN_BACK
    room = _TILTED_ROOM if tilt else _ROOM
    across, down = stacking(tilt, scale)
    _blank(ground, tilt, scale).stamp(canvas, x, y)
    _mark(label.row, room, Ink.LETTER, ground, scale).stamp(canvas, x - across, y - down)
    _mark(str(label.column), room, Ink.BORDER, ground, scale).stamp(canvas, x + across, y + down)


@SPRITES
def _upright(label: Label, scale: float) -> Sprite:
    """Most cards on most tables, so worth keeping whole."""
    centre = round(CARD_HEIGHT * scale)
    sheet = Image.new("L", (2 * centre, 2 * centre), CLEAR)
    _assemble(sheet, centre, centre, label, 0, scale)
    return Sprite.cut_from(sheet).tiled(scale)


@SPRITES
def _blank(ground: Ink, tilt: int, scale: float) -> Sprite:
    sketch = Sketch(92, scale)
    sketch.fill([shapes.moved(shapes.card(tilt, 1.5), (0, 1.5))], Ink.SHADOW, on=Ink.FELT)
    sketch.fill([shapes.card(tilt)], Ink.BORDER, on=Ink.SHADOW)
    sketch.fill([shapes.card(tilt, -4)], ground, on=Ink.BORDER)
    return sketch.sprite()


@SPRITES
def _mark(text: str, room: Point, ink: Ink, ground: Ink, scale: float) -> Sprite:
    sketch = Sketch(max(room), scale)
    sketch.write(text, room, ink, on=ground)
    return sketch.sprite()


@SPRITES
def _gap(tilt: int, scale: float) -> Sprite:
    sketch = Sketch(92, scale)
    sketch.fill([shapes.card(tilt, -2)], Ink.GAP, on=Ink.FELT)
    return sketch.sprite() if tilt else sketch.sprite().tiled(scale)
