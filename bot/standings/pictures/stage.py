"""What the podium and a game's result have in common: rays, confetti, cards and a crown.

Pillow does not smooth shapes, so a picture is drawn at twice its size and then reduced.
"""

import time
from collections.abc import Sequence
from math import cos, radians, sin
from random import Random

from PIL import Image, ImageDraw

from bot.game.cards import PICTURES
from bot.render.fonts import font
from bot.render.pictograms import pictogram
from bot.render.png import encode
from bot.render.themes import COLOURS, Ink, Theme
from bot.standings.pictures.lettering import fitted, fitted_names

INKS = COLOURS[Theme.CLASSIC]
GOLD, SILVER, BRONZE = "#ffcf40", "#cfd6de", "#e0a06c"
CARDS_WIDTH = 400  # of a pair

_CARD = (190, 256)
_RAY = "#1f8554"
_CONFETTI = ("#ffd66b", "#ffffff", "#f2566a", "#55acee", "#f4900c")


class Stage:
    """`seed` chooses the confetti and the cards."""

    def __init__(self, size: tuple[int, int], seed: int) -> None:
        self._image = Image.new("RGB", size, INKS[Ink.FELT])
        self._rng = Random(seed)
        pictures = [name for name in PICTURES if name != "crown"]
        self._pictures = self._rng.sample(pictures, len(pictures))
        self._pen = ImageDraw.Draw(self._image)
        self.width, self.height = size

    @property
    def pen(self) -> ImageDraw.ImageDraw:
        """Get it anew for each shape. Pillow draws with the GIL held, and this releases it."""
        time.sleep(0)
        return self._pen

    def rays(self, x: float, y: float) -> None:
        def far(degrees: int) -> tuple[float, float]:
            reach = self.width + self.height
            return x + reach * sin(radians(degrees)), y - reach * cos(radians(degrees))

        for degrees in range(-5, 355, 20):
            self.pen.polygon([(x, y), far(degrees), far(degrees + 10)], _RAY)

    def confetti(self, pieces: int, lowest: int) -> None:
        rng = self._rng
        for _ in range(pieces):
            piece = (
                rng.randrange(self.width),
                rng.triangular(130, lowest, 130),
                rng.randint(9, 16),
            )
            colour = rng.choice(_CONFETTI)
            self.pen.regular_polygon(piece, rng.choice((3, 4)), rng.randrange(90), colour)

    def sign(self, occasion: str) -> None:
        """Writes the game's name in one top corner, and a date or a season in the other."""
        self.pen.text((50, 98), "Pelman", INKS[Ink.LETTER], font(70), "ls")
        text, face = fitted(occasion, self.width / 3, 56, 56)
        self.pen.text((self.width - 50, 98), text, INKS[Ink.BORDER], face, "rs")

    def cards(self, centre: int, bottom: int, *, crowned: bool) -> None:
        """A pair, with a picture that no other pair on this stage has."""
        upright = _card(self._pictures.pop())
        for tilt in (-1, 1):
            card = upright.rotate(-10 * tilt, Image.Resampling.BICUBIC, expand=True)
            corner = (centre + 78 * tilt - card.width // 2, bottom - card.height)
            self._image.paste(card, corner, card)
        if crowned:
            crown = pictogram("crown", 220)
            self._image.paste(crown, (centre - crown.width // 2, bottom - _CARD[1] - 230), crown)

    def names(
        self, names: Sequence[str], centre: int, bottom: int, width: int, sizes: Sequence[int]
    ) -> int:
        """Writes one name a line above `bottom`, and returns where they begin.

        `sizes` has the size for one line, for two, and so on, and last the smallest for any line.
        """
        lines, most = list(names), len(sizes) - 1
        if len(lines) > most:
            lines[most - 1 :] = [f"+{len(lines) - most + 1}"]
        for text, face in reversed(fitted_names(lines, width, sizes[len(lines) - 1], sizes[-1])):
            at, outline = (centre, bottom - face.size / 4), INKS[Ink.SHADOW]
            self.pen.text(
                at, text, INKS[Ink.PAPER], face, "ms", stroke_width=9, stroke_fill=outline
            )
            bottom -= round(1.25 * face.size)
        return bottom - 8

    def picture(self) -> Image.Image:
        return self._image.reduce(2)


def in_256_colours(picture: Image.Image) -> Image.Image:
    return picture.quantize(method=Image.Quantize.FASTOCTREE)


def png(picture: Image.Image) -> bytes:
    """Pillow's own writer would hold the GIL, and so the event loop, while it compresses."""
    indices = in_256_colours(picture)
    return encode(indices, bytes(indices.getpalette() or ()))


def _card(picture: str) -> Image.Image:
    width, height = _CARD
    card = Image.new("RGBA", _CARD)
    ImageDraw.Draw(card).rounded_rectangle(
        (0, 0, width - 1, height - 1), 22, INKS[Ink.PAPER], INKS[Ink.SHADOW], 5
    )
    art = pictogram(picture, 140)
    card.alpha_composite(art, ((width - art.width) // 2, (height - art.height) // 2))
    return card
