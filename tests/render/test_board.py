import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.game.cards import PICTURES, Joker, Picture, Rank, Suit, Suited
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.view import View
from bot.render.png import encode
from bot.render.table_picture import draw_board
from bot.render.themes import Theme
from tests.playing import dealt, flip_of, label, match, miss, seated
from tests.render.reading import face_at, opened, part
from tests.render.tables import VARIATIONS, named, showing

EVERY_CARD = [
    *(Suited(rank, suit) for rank in Rank for suit in Suit),
    Joker(),
    *map(Picture, PICTURES),
]


@pytest.mark.parametrize("options", VARIATIONS, ids=named)
def test_the_face_drawn_at_a_place_is_the_card_that_lies_there(options):
    game = dealt(seed=3, **options)
    deal, last = game.deal, len(game.deal.cards) - 1
    for indexes in (0,), (last, last - 1), Random(1).sample(range(last), 2):
        png = draw_board(apply(game, flip_of(game, *indexes)).view())
        for index in indexes:
            assert face_at(png, deal.spread, label(deal, index), deal.cards) == deal.cards[index]


def test_no_face_passes_for_another():
    for card in EVERY_CARD[::5]:
        view = showing(card)
        others = [other for other in EVERY_CARD if other != card]
        png, place = draw_board(view, Theme.FOUR_COLOUR), view.open_card.label
        assert face_at(png, view.spread, place, [card]) == card
        assert face_at(png, view.spread, place, others) is None


def test_backs_and_gaps_show_no_face():
    game = match(dealt(pack="mini"))
    png, spread = draw_board(game.view().settled()), game.deal.spread
    assert {face_at(png, spread, place, game.deal.cards) for place in spread.index} == {None}


@pytest.mark.parametrize("options", VARIATIONS, ids=named)
def test_face_down_cards_change_no_byte(options):
    table = seated(**options)
    deal = shuffled(table.options, Random(0), None)
    other = replace(deal, cards=deal.cards[:2] + deal.cards[:1:-1])
    assert other.cards != deal.cards

    def pictures(deal):
        game = apply(table, deal)
        games = game, apply(game, flip_of(game, 0)), apply(game, flip_of(game, 0, 1))
        return [draw_board(game.view()) for game in games]

    assert pictures(deal) == pictures(other)
    assert len(set(pictures(deal))) == 3


def test_a_pair_leaves_two_gaps_and_nothing_else_changes():
    game = dealt()
    view = match(game).view()
    before, after = opened(draw_board(game.view())), opened(draw_board(view.settled()))
    change = ImageChops.difference(before, after)
    changed = {
        p for p in view.spread.index if part(change, view.spread, p, (-50, -70, 50, 70)).getbbox()
    }
    assert changed == {turned.label for turned in view.face_up}


def test_the_lobby_shows_the_table_as_it_will_be_dealt():
    view = dealt().view()
    assert draw_board(View.undealt(Options(), view.spread)) == draw_board(view)


@pytest.mark.parametrize("theme", Theme)
def test_the_classic_board_is_at_most_60_kib(theme):
    assert len(draw_board(miss(dealt()).view(), theme)) <= 60 * 1024


@pytest.mark.parametrize("options", VARIATIONS, ids=named)
def test_any_board_is_at_most_200_kib_and_sharp_on_a_phone(options):
    png = draw_board(miss(dealt(**options)).view())
    assert len(png) <= 200 * 1024
    assert opened(png).width >= 1.5 * 340


def test_threads_draw_the_same_bytes():
    views = [miss(dealt(seed=11, **options)).view() for options in VARIATIONS[:8]] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw_board, views)) == [draw_board(view) for view in views]


@pytest.mark.parametrize("size", [(1, 1), (999, 65), (999, 66), (1392, 300)])
def test_our_png_reads_back_whole_wherever_its_bands_end(size):
    rng = Random(0)
    places, colours = rng.randbytes(size[0] * size[1]), rng.randbytes(768)
    png = encode(Image.frombytes("L", size, places), colours)
    Image.open(BytesIO(png)).verify()
    read = Image.open(BytesIO(png))
    assert (read.size, read.tobytes(), bytes(read.getpalette())) == (size, places, colours)
    # Pillow stops at the last row, but a browser may check the stream's own ending and sum.
    rows = zlib.decompress(png[png.index(b"IDAT") + 4 :])
    assert len(rows) == (size[0] + 1) * size[1]
