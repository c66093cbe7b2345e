"""The tick on each card of a match, and the cross on each card of a miss."""

from collections.abc import Sequence
from itertools import permutations
from math import dist

from PIL import Image

from bot.game.layouts import Spot
from bot.render import shapes
from bot.render.shapes import Point
from bot.render.sprites import SPRITES, Sketch, Sprite
from bot.render.themes import Ink

_RADIUS = 24

# At the picture's side a badge moves onto its card, and must be smaller not to cover the suit.
_SMALL_RADIUS = 19

# A corner nearer than this to the middle of the other card lies between the two cards.
_CLEAR_OF_PARTNER = 90


def stamp_badges(canvas: Image.Image, pair: Sequence[Spot], ring: Ink, scale: float) -> None:
    width, height = canvas.width / scale, canvas.height / scale
    corners = [_corner(spot, partner, width) for spot, partner in permutations(pair, 2)]
    radius = _RADIUS if all(_fits(x, width) for x, _ in corners) else _SMALL_RADIUS
    reach = radius - 1  # the picture's edge may cut off its dark rim
    for x, y in corners:
        x, y = min(max(x, reach), width - reach), min(y, height - reach)
        _badge(ring, radius, scale).stamp(canvas, round(x * scale), round(y * scale))


def _corner(spot: Spot, partner: Spot, width: float) -> Point:
    """A lower corner: the right, unless it touches `partner` or the picture's side."""

    def problems(corner: Point) -> tuple[bool, bool]:
        return dist(corner, (partner.x, partner.y)) < _CLEAR_OF_PARTNER, not _fits(corner[0], width)

    corners = (shapes.turned((across, 66), spot.tilt) for across in (53, -53))
    return min(shapes.moved(corners, (spot.x, spot.y)), key=problems)


def _fits(x: float, width: float) -> bool:
    return _RADIUS <= x <= width - _RADIUS


@SPRITES
def _badge(ring: Ink, radius: int, scale: float) -> Sprite:
    """A dark tick on a light disc, or a light cross on a dark one. Both are clear in grey."""
    sign, ink = (shapes.tick(), Ink.SHADOW) if ring is Ink.MATCH else (shapes.cross(), Ink.PAPER)
    sketch = Sketch(radius + 1, scale)
    sketch.fill([shapes.disc(radius)], Ink.SHADOW, on=Ink.FELT)
    sketch.fill([shapes.disc(radius - 2)], ring, on=Ink.SHADOW)
    sketch.fill([shapes.moved(sign, zoom=radius / _RADIUS)], ink, on=ring)
    return sketch.sprite()
