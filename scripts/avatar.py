"""Draws assets/avatar.png. Run as `python -m scripts.avatar`."""

from pathlib import Path

from PIL import Image, ImageDraw

from bot.game.cards import Suit
from bot.render import shapes
from bot.render.themes import COLOURS, Ink, Theme

AVATAR = Path(__file__).parent.parent / "assets" / "avatar.png"
SIDE = 1024
OVERSAMPLING = 3
# In table units. Discord shows only the circle inside it, and in chat at 40 px.
SQUARE = 262


def draw():
    """A pair on the felt."""
    colours, side = COLOURS[Theme.CLASSIC], SIDE * OVERSAMPLING
    image = Image.new("RGB", (side, side), colours[Ink.FELT])
    pen = ImageDraw.Draw(image)
    for centre, tilt in ((-46, -4), -14), ((46, 6), 12):
        heart = [shapes.turned(point, tilt) for point in shapes.pip(Suit.HEARTS)[0]]
        for outline, ink in (
            (shapes.card(tilt, 4), Ink.SHADOW),
            (shapes.card(tilt), Ink.PAPER),
            (shapes.moved(heart, zoom=0.7), Ink.HEARTS),
        ):
            placed = shapes.moved(outline, centre)
            pen.polygon(shapes.moved(placed, (side / 2, side / 2), side / SQUARE), colours[ink])
    return image.reduce(OVERSAMPLING)


if __name__ == "__main__":
    draw().quantize(64).save(AVATAR, optimize=True)
