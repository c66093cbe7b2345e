"""Reads the classic board at a phone's width, against models that the renderer had no part in."""

from importlib.resources import files
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps, ImageStat

from bot.game.cards import PICTURES, Joker, Picture, Rank, Suit, Suited
from bot.game.labels import Label
from bot.game.layouts import Spot
from bot.game.layouts.spaghetti import TILTS
from bot.render import shapes
from bot.render.backs import stamp_back
from bot.render.faces import stamp_faces
from bot.render.fonts import font
from bot.render.table_picture import draw_board
from bot.render.themes import Ink, Theme
from tests.playing import dealt
from tests.render.reading import on_phone, opened, part
from tests.render.tables import showing

UPPER, LOWER, MIDDLE = (-41, -59, 41, -2), (-41, 2, 41, 61), (-44, -44, 44, 44)


def trimmed(light_on_dark):
    levels = ImageOps.autocontrast(light_on_dark.convert("L"))
    return levels.crop(levels.point(lambda level: level > 110).getbbox())


def lettering(text):
    sheet = Image.new("L", (200, 150))
    ImageDraw.Draw(sheet).text((10, 0), text, 255, font(100))
    return trimmed(sheet)


def nearest(seen, models):
    def unlikeness(name):
        model = models[name].resize(seen.size, Image.Resampling.LANCZOS)
        return sum(ImageStat.Stat(ImageChops.difference(seen, model)).rms)

    return min(models, key=unlikeness)


def face_on_phone(card, box, theme=Theme.CLASSIC):
    view = showing(card)
    return part(on_phone(opened(draw_board(view, theme))), view.spread, view.open_card.label, box)


@pytest.mark.parametrize("theme", Theme)
def test_every_label_can_be_read(theme):
    view = dealt().view()
    phone = on_phone(opened(draw_board(view, theme)))
    rows = {row: lettering(row) for row in "ABCD"}
    places = {place: lettering(str(place)) for place in range(1, 14)}
    for label in view.face_down:
        row, place = (trimmed(part(phone, view.spread, label, box)) for box in (UPPER, LOWER))
        assert (nearest(row, rows), nearest(place, places)) == label
        assert min(row.height, place.height) >= 10


@pytest.mark.parametrize("theme", Theme)
def test_every_rank_can_be_read(theme):
    ranks = {rank: lettering(rank) for rank in Rank}
    for rank, suit in zip(Rank, list(Suit) * 4, strict=False):
        seen = trimmed(ImageOps.invert(face_on_phone(Suited(rank, suit), UPPER, theme)))
        assert nearest(seen, ranks) == rank
        assert seen.height >= 12


def test_each_suit_has_its_own_outline():
    def widths(suit):
        pip = trimmed(ImageOps.invert(face_on_phone(Suited(Rank.ACE, suit), LOWER)))
        solid = pip.point(lambda level: level > 110)
        rows = (solid.crop((0, y, pip.width, y + 1)).getbbox() for y in range(pip.height))
        return [right - left for left, _, right, _ in rows]

    heart, diamond = widths(Suit.HEARTS), widths(Suit.DIAMONDS)
    spade, club = widths(Suit.SPADES), widths(Suit.CLUBS)
    assert heart[1] > 3 * heart[-1]
    assert abs(diamond.index(max(diamond)) - len(diamond) / 2) < 2
    # A spade widens from a point, and a club starts with a round leaf.
    assert spade[1] < club[1] and spade[4] > club[4]


def test_four_colours_part_hearts_from_diamonds_by_hue():
    def hue(suit):
        pip = face_on_phone(Suited(Rank.ACE, suit), (-12, 20, 12, 42), Theme.FOUR_COLOUR)
        return pip.resize((1, 1), Image.Resampling.BOX).convert("HSV").getpixel((0, 0))[0] / 255

    assert 50 < 360 * ((hue(Suit.DIAMONDS) - hue(Suit.HEARTS)) % 1) < 120


def test_every_picture_is_the_one_named_and_unlike_the_rest():
    def artwork(name):
        with (files("assets") / "pictures" / f"{name}.png").open("rb") as file:
            art = Image.open(file).convert("RGBA")
        return Image.alpha_composite(Image.new("RGBA", art.size, "white"), art).convert("RGB")

    models = {name: artwork(name).resize((22, 22)) for name in PICTURES}
    seen = {name: face_on_phone(Picture(name), MIDDLE) for name in PICTURES}
    assert [nearest(seen[name], models) for name in PICTURES] == list(PICTURES)
    for a, b in combinations(seen.values(), 2):
        assert sum(ImageStat.Stat(ImageChops.difference(a, b)).rms) / 3 > 35


@pytest.mark.parametrize("tilt", TILTS)
def test_upright_marks_stay_inside_a_tilted_card(tilt):
    def rim(label, card=None):
        table, spot = Image.new("L", (200, 200)), Spot(label, 100, 100, tilt)
        if card is None:
            stamp_back(table, spot, 1.0)
        else:
            stamp_faces(table, {spot: card}, Ink.OPEN, 1.0)
        ImageDraw.Draw(table).polygon(shapes.moved(shapes.card(tilt, -2), (100, 100)), 0)
        return table.tobytes()

    assert rim(Label("M", 20)) == rim(Label("I", 1))
    cards = [Suited(Rank.TEN, suit) for suit in Suit] + [Joker(), *map(Picture, PICTURES)]
    assert len({rim(Label("A", 1), card) for card in cards}) == 1
