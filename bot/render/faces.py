"""Face-up cards, each with a coloured ring around it."""

from collections.abc import Mapping

from PIL import Image

from bot.game.cards import Card, Joker, OwnPicture, Picture, Suit, Suited
from bot.game.layouts import Spot
from bot.render import shapes
from bot.render.backs import stacking
from bot.render.own_pictures import stamp_window
from bot.render.palette import CLEAR, to_indices
from bot.render.pictograms import pictogram
from bot.render.sprites import SPRITES, Sketch, Sprite
from bot.render.themes import Ink

# Upright marks have less room on a tilted card.
_TILTED_ZOOM = 0.88


def stamp_faces(canvas: Image.Image, cards: Mapping[Spot, Card], ring: Ink, scale: float) -> None:
    """Draws all rings before any card, since a ring is wide enough to cover a neighbour."""
    for width, ink, on in (9.5, Ink.SHADOW, Ink.FELT), (8, ring, Ink.SHADOW):
        for spot in cards:
            x, y = round(spot.x * scale), round(spot.y * scale)
            _surround(width, ink, on, spot.tilt, scale).stamp(canvas, x, y)
    for spot, card in cards.items():
        _stamp_face(canvas, spot, card, ring, scale)


def _stamp_face(canvas: Image.Image, spot: Spot, card: Card, ring: Ink, scale: float) -> None:
    x, y = round(spot.x * scale), round(spot.y * scale)
    across, down = stacking(spot.tilt, scale)
    down += round(3 * scale)
    upper, lower = (x - across, y - down), (x + across, y + down)
    zoom = scale * (_TILTED_ZOOM if spot.tilt else 1)
    _blank(ring, spot.tilt, scale).stamp(canvas, x, y)
    match card:
        case Suited(rank, suit):
            _rank(rank, Ink[suit.name], zoom).stamp(canvas, *upper)
            _pip(suit, zoom).stamp(canvas, *lower)
        case Joker():
            _jester(zoom).stamp(canvas, x, y)
        case Picture(name):
            _picture(name, round((70 if spot.tilt else 96) * scale)).stamp(canvas, x, y)
        case OwnPicture():
            stamp_window(canvas, spot, scale)


@SPRITES
def _surround(width: float, ink: Ink, on: Ink, tilt: int, scale: float) -> Sprite:
    sketch = Sketch(100, scale)
    sketch.fill([shapes.card(tilt, width)], ink, on)
    return sketch.sprite()


@SPRITES
def _blank(ring: Ink, tilt: int, scale: float) -> Sprite:
    sketch = Sketch(100, scale)
    sketch.fill([shapes.card(tilt)], Ink.SHADOW, on=ring)
    sketch.fill([shapes.card(tilt, -1)], Ink.PAPER, on=Ink.SHADOW)
    return sketch.sprite()


@SPRITES
def _rank(rank: str, ink: Ink, scale: float) -> Sprite:
    sketch = Sketch(50, scale)
    sketch.write(rank, (80, 52), ink, on=Ink.PAPER)
    return sketch.sprite()


@SPRITES
def _pip(suit: Suit, scale: float) -> Sprite:
    ink, outlines = Ink[suit.name], shapes.pip(suit)
    sketch = Sketch(36, scale)
    sketch.fill([shapes.moved(outline, zoom=0.6) for outline in outlines], ink, on=Ink.PAPER)
    if suit.red:
        # A lighter inside tells red from black for players who cannot see colour.
        core = Ink.HEART_CORE if suit is Suit.HEARTS else Ink.DIAMOND_CORE
        sketch.fill([shapes.moved(shapes.core(suit), zoom=0.6)], core, on=ink)
    return sketch.sprite()


@SPRITES
def _jester(scale: float) -> Sprite:
    def cap(outlines: list[shapes.Outline]) -> list[shapes.Outline]:
        return [shapes.moved(outline, (0, -12), 0.86) for outline in outlines]

    sketch = Sketch(70, scale)
    sketch.fill(cap(shapes.jesters_cap()), Ink.JOKER, on=Ink.PAPER)
    sketch.fill(cap(shapes.jesters_bells()), Ink.OPEN, on=Ink.PAPER)
    sketch.fill([shapes.moved(shapes.star(), (0, 48), 0.3)], Ink.JOKER, on=Ink.PAPER)
    return sketch.sprite()


@SPRITES
def _picture(name: str, width: int) -> Sprite:
    art = pictogram(name, width)
    sheet = Image.new("L", art.size, CLEAR)
    drawn = art.getchannel("A").point(lambda alpha: 255 if alpha else 0)
    sheet.paste(to_indices(art.convert("RGB")), mask=drawn)
    return Sprite.cut_from(sheet)
