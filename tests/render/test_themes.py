"""Each theme at a phone's width, as people with less colour vision see it."""

from statistics import fmean

import pytest
from PIL import ImageColor

from bot.game.cards import Rank, Suit, Suited
from bot.game.view import Event
from bot.render.table_picture import draw_board
from bot.render.themes import COLOURS, Ink, Theme
from tests.render.reading import on_phone, opened, part
from tests.render.tables import showing

# On linear RGB. The first two are from Machado, Oliveira and Fernandes (2009), at full severity.
LUMINANCE = (0.2126, 0.7152, 0.0722)
VISIONS = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "greyscale": (LUMINANCE,) * 3,
}

pytestmark = [pytest.mark.parametrize("theme", Theme), pytest.mark.parametrize("vision", VISIONS)]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def luminance(colour, vision):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return dot(LUMINANCE, [min(1, max(0, dot(row, linear))) for row in VISIONS[vision]])


def lightnesses(view, theme, vision, box):
    """CIE L*, from 0 to 100 and darkest first, of the pixels in `box` on the first card turned."""
    phone = on_phone(opened(draw_board(view, theme)))
    pixels = part(phone, view.spread, view.face_up[0].label, box).getcolors()
    return sorted(
        116 * max(luminance(colour, vision), 0.003) ** (1 / 3) - 16
        for count, colour in pixels
        for _ in range(count)
    )


def test_red_and_black_suits_differ_in_lightness_alone(theme, vision):
    def pip(suit):
        return fmean(lightnesses(showing(Suited(Rank.TEN, suit)), theme, vision, (-8, 26, 8, 40)))

    red, black = ([pip(suit) for suit in Suit if suit.red == red] for red in (True, False))
    assert min(red) - max(black) >= 35


def test_a_match_and_a_miss_differ_in_lightness_alone(theme, vision):
    def badge(event):
        view = showing(*[Suited(Rank.TEN, Suit.CLUBS)] * 2, event=event)
        return lightnesses(view, theme, vision, (49, 66, 57, 72))

    assert fmean(badge(Event.MISSED)) - fmean(badge(Event.MATCHED)) >= 35


def test_marks_have_the_contrast_that_wcag_asks_of_large_text(theme, vision):
    def contrast(*inks):
        colours = (ImageColor.getrgb(COLOURS[theme][ink]) for ink in inks)
        dark, light = sorted(luminance(colour, vision) for colour in colours)
        return (light + 0.05) / (dark + 0.05)

    for back in Ink.ODD_BACK, Ink.EVEN_BACK:
        assert min(contrast(back, Ink.LETTER), contrast(back, Ink.BORDER)) >= 4.5
        assert contrast(back, Ink.PAPER) >= 7
    assert min(contrast(Ink[suit.name], Ink.PAPER) for suit in Suit) >= 3
