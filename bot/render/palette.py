"""The 256 colours of a board.

Encoding is most of what a board costs, and one byte for each pixel encodes many times faster than
four. So boards are drawn directly in palette indices. The palette holds the inks, then the shades
that smooth the edge between two inks, and then the pictograms' colours. An index has the same
meaning in every theme, so all themes share their sprites, and no palette depends on the cards.
"""

from functools import cache
from itertools import product
from math import dist

from PIL import Image, ImageColor

from bot.render import rebus
from bot.render.pictograms import common_colours
from bot.render.themes import COLOURS, Ink, Theme

CLEAR = 0

_BACKS = (Ink.ODD_BACK, Ink.EVEN_BACK)
_RINGS = (Ink.OPEN, Ink.MATCH, Ink.MISS)

# How many shades lie between two inks. Four look smooth, and more would only enlarge the file.
_SHADES: dict[tuple[Ink, Ink], int] = {
    **dict.fromkeys(product([Ink.FELT], [Ink.GAP, Ink.SHADOW]), 2),
    **dict.fromkeys(product([Ink.SHADOW], [Ink.BORDER, Ink.PAPER, *_RINGS]), 3),
    **dict.fromkeys(product(_BACKS, [Ink.BORDER, Ink.LETTER]), 4),
    **dict.fromkeys(product([Ink.PAPER], [Ink.CLUBS, Ink.DIAMONDS, Ink.HEARTS, Ink.SPADES]), 4),
    **dict.fromkeys(product([Ink.PAPER], [Ink.JOKER, Ink.OPEN, Ink.MISS]), 3),
    **dict.fromkeys([(Ink.DIAMOND_CORE, Ink.DIAMONDS), (Ink.HEART_CORE, Ink.HEARTS)], 3),
}
_BLENDS = [(*pair, shade) for pair, shades in _SHADES.items() for shade in range(1, shades + 1)]
_FIRST_BLEND = len(Ink) + 1
_FIRST_PICTOGRAM = _FIRST_BLEND + len(_BLENDS)

# Colours nearer than this in RGB share one index.
_TOO_ALIKE = 12


def ramp(start: Ink, end: Ink) -> list[int]:
    """The indices of two inks and of the shades between them, in order."""
    if (end, start) in _SHADES:
        return ramp(end, start)[::-1]
    first = _FIRST_BLEND + _BLENDS.index((start, end, 1))
    return [start, *range(first, first + _SHADES[start, end]), end]


@cache
def palette(theme: Theme) -> bytes:
    """Red, green and blue for each of the 256 indices."""
    rgb = {ink: ImageColor.getrgb(colour) for ink, colour in COLOURS[theme].items()}
    inks = [level for ink in Ink for level in rgb[ink]]
    blends = [
        round(a + (b - a) * shade / (_SHADES[start, end] + 1))
        for start, end, shade in _BLENDS
        for a, b in zip(rgb[start], rgb[end], strict=True)
    ]
    return bytes([0, 0, 0, *inks, *blends, *(_pictogram_colours().getpalette() or ())])


def to_indices(picture: Image.Image) -> Image.Image:
    """Converts RGB to the pictograms' colours, without dithering: no pixel affects another."""
    nearest = picture.quantize(palette=_pictogram_colours(), dither=Image.Dither.NONE)
    indices = Image.frombytes("L", picture.size, nearest.tobytes())
    return indices.point(lambda index: index + _FIRST_PICTOGRAM)


@cache
def _pictogram_colours() -> Image.Image:
    """The rebus's inks, greys and a few evenly spaced hues, then the pack's own colours."""
    inks = [rebus.PANEL, rebus.GROUND, rebus.FRAME, rebus.INK, rebus.PLUS, rebus.MINUS]
    greys = [(level,) * 3 for level in range(255, 0, -28)]
    chosen: list[tuple[int, ...]] = []
    for colour in (*inks, *greys, *product((32, 128, 224), repeat=3), *common_colours()):
        if all(dist(colour, other) > _TOO_ALIKE for other in chosen):
            chosen.append(colour)
    holder = Image.new("P", (1, 1))
    holder.putpalette([level for colour in chosen[: 256 - _FIRST_PICTOGRAM] for level in colour])
    return holder
