"""Every layout, for every number of cards."""

from itertools import combinations, groupby, pairwise
from math import ceil, cos, radians, sin
from random import Random, SystemRandom
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.dealing import spread_for
from bot.game.drawing import MOST_COLUMNS, MOST_ROWS, read_drawing
from bot.game.labels import Label
from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH, Layout, lay_out
from bot.game.options import IN_ROWS, MOST_CARDS_IN_ROWS, MOST_CARDS_IN_SHAPES, Board, Options
from bot.game.presets import PRESETS

SHAPES = (Layout.CIRCLE, Layout.HEART, Layout.DIAMOND)


def counts(layout):
    return range(8, (MOST_CARDS_IN_ROWS if layout in IN_ROWS else MOST_CARDS_IN_SHAPES) + 1, 2)


def laid(layout, cards, drawing="", seed=0):
    return lay_out(layout, cards, drawing, Random(seed))


def rows(spread):
    return [list(row) for _, row in groupby(spread.spots, lambda spot: spot.label.row)]


def lengths(spread):
    return [len(row) for row in rows(spread)]


def axes(spot):
    level, lean = cos(radians(spot.tilt)), sin(radians(spot.tilt))
    return (level, lean), (-lean, level)


def reach(spot, x, y):
    """How far a card extends from its centre in the direction (x, y)."""
    (ax, ay), (bx, by) = axes(spot)
    return (CARD_WIDTH * abs(ax * x + ay * y) + CARD_HEIGHT * abs(bx * x + by * y)) / 2


def clearance(a, b):
    """Two rectangles are apart if, and only if, they are along one of their sides' directions."""
    return max(
        abs((a.x - b.x) * x + (a.y - b.y) * y) - reach(a, x, y) - reach(b, x, y)
        for x, y in axes(a) + axes(b)
    )


def check(spread, cards):
    assert len(spread.spots) == len(spread.index) == cards
    for a, b in combinations(spread.spots, 2):
        if abs(a.x - b.x) < 200 and abs(a.y - b.y) < 200:
            assert clearance(a, b) >= (5 if a.tilt or b.tilt else 6), (cards, a, b)
    for spot in spread.spots:
        assert min(spot.x, spread.width - spot.x) - reach(spot, 1, 0) >= 10
        assert min(spot.y, spread.height - spot.y) - reach(spot, 0, 1) >= 10
    check_labels(rows(spread))


def check_labels(bands):
    assert len(bands) <= 20
    for letter, band in zip(ascii_uppercase, bands, strict=False):
        assert len(band) <= 20
        assert [spot.label for spot in band] == [Label(letter, n + 1) for n in range(len(band))]
        assert all(left.x < right.x for left, right in pairwise(band))
        assert max(spot.y for spot in band) - min(spot.y for spot in band) < CARD_HEIGHT
    for upper, lower in pairwise(bands):
        assert max(spot.y for spot in upper) < min(spot.y for spot in lower)


def size_on_a_phone(spread, height=420):
    return CARD_WIDTH * min(340 / spread.width, height / spread.height)


@pytest.mark.parametrize("layout", [*IN_ROWS, *SHAPES, Layout.SPAGHETTI])
def test_cards_lie_apart_on_the_table_with_labels_in_order(layout):
    for cards in counts(layout):
        check(laid(layout, cards, seed=cards), cards)


@pytest.mark.parametrize("layout", [*IN_ROWS, *SHAPES])
def test_fixed_layouts_are_upright_and_the_same_in_a_mirror(layout):
    for cards in counts(layout):
        spread = laid(layout, cards)
        mirrored = {(spread.width - spot.x, spot.y, 0) for spot in spread.spots}
        assert {(spot.x, spot.y, spot.tilt) for spot in spread.spots} == mirrored, cards


@pytest.mark.parametrize("layout", [*IN_ROWS, *SHAPES])
def test_tables_that_lie_alike_share_one_spread(layout):
    assert laid(layout, 52, seed=1) is laid(layout, 52, seed=2)


@pytest.mark.parametrize(
    ("cards", "down", "across"),
    [(16, 4, 4), (24, 3, 8), (32, 4, 8), (48, 4, 12), (52, 4, 13), (54, 6, 9), (104, 8, 13)],
)
def test_the_usual_grids(cards, down, across):
    assert lengths(laid(Layout.GRID, cards)) == [across] * down


def test_the_first_and_last_rows_share_a_shortfall():
    assert lengths(laid(Layout.COMPACT, 52)) == [8, 9, 9, 9, 9, 8]


def test_no_layout_is_larger_on_a_phone_than_compact():
    for layout in (Layout.GRID, *SHAPES, Layout.SPAGHETTI):
        for cards in counts(layout):
            height = 0.85 * 340 if cards <= 54 else 420
            compact = size_on_a_phone(laid(Layout.COMPACT, cards), height)
            assert size_on_a_phone(laid(layout, cards), height) <= compact + 0.1, (layout, cards)


@pytest.mark.parametrize("layout", [*IN_ROWS, Layout.SPAGHETTI])
def test_up_to_54_cards_and_their_keys_fit_one_screen(layout):
    for cards in range(8, 56, 2):
        spread = laid(layout, cards, seed=cards)
        key_rows = ceil((len(rows(spread)) + 1) / 5) + ceil(max(lengths(spread)) / 5)
        assert key_rows <= 5
        assert spread.height <= (0.85 if key_rows <= 4 else 0.72) * spread.width, cards


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_with_a_picture_fits_one_screen(name):
    options = Options().changed(PRESETS[name])
    if options.board is Board.PICTURE:
        spread = spread_for(options, Random(0))
        assert spread.height <= 0.85 * spread.width


@pytest.mark.parametrize("layout", [*SHAPES, Layout.SPAGHETTI])
def test_one_pack_is_never_smaller_on_a_phone_than_the_classic_grid(layout):
    classic = size_on_a_phone(laid(Layout.GRID, 52))
    assert min(size_on_a_phone(laid(layout, cards)) for cards in range(8, 56, 2)) > classic


def test_a_circle_is_round():
    for cards in counts(Layout.CIRCLE):
        spread = laid(Layout.CIRCLE, cards)
        middle = complex(spread.width, spread.height) / 2
        radii = [abs(complex(spot.x, spot.y) - middle) for spot in spread.spots]
        assert sum(radius > max(radii) - 2 for radius in radii) >= min(cards, 16)


def test_the_lowest_card_of_a_circle_shares_its_neighbours_letter():
    assert all(lengths(laid(Layout.CIRCLE, cards))[-1] >= 3 for cards in counts(Layout.CIRCLE))


def test_a_heart_has_a_notch_above_and_a_point_below():
    for cards in counts(Layout.HEART):
        spread = laid(Layout.HEART, cards)
        heights = sorted(spot.y for spot in spread.spots)
        middle = sorted(spot.y for spot in spread.spots if abs(2 * spot.x - spread.width) < 200)
        assert middle[0] - heights[0] > spread.height / 8, cards
        assert middle[-1] == heights[-1] > heights[-2] + CARD_HEIGHT / 2, cards


def test_a_diamond_has_straight_sides():
    for cards in counts(Layout.DIAMOND):
        spread = laid(Layout.DIAMOND, cards)
        x, y = spread.width / 2, spread.height / 2
        outwards = [abs(spot.x - x) / 0.85 + abs(spot.y - y) for spot in spread.spots]
        assert sum(far > max(outwards) - 3 for far in outwards) >= min(cards, 16)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.sampled_from(counts(Layout.SPAGHETTI)), st.integers(0, 2**32))
def test_any_scatter_is_sound_dense_and_of_few_tilts(cards, seed):
    spread = laid(Layout.SPAGHETTI, cards, seed=seed)
    check(spread, cards)
    assert {spot.tilt for spot in spread.spots} <= set(range(-30, 31, 5))
    assert cards * CARD_WIDTH * CARD_HEIGHT > spread.width * spread.height / 3


def test_a_scatter_comes_from_the_generator_and_is_no_grid():
    spread = laid(Layout.SPAGHETTI, 52, seed=1)
    assert spread == laid(Layout.SPAGHETTI, 52, seed=1)
    assert spread != lay_out(Layout.SPAGHETTI, 52, "", SystemRandom())
    assert len({spot.y for spot in spread.spots}) > 40
    assert len({spot.tilt for spot in spread.spots}) > 9


def test_a_drawing_keeps_its_gaps_but_its_labels_skip_none():
    spread = laid(Layout.CUSTOM, 4, "#.#\n\n.##")
    assert [(str(spot.label), spot.x, spot.y) for spot in spread.spots] == [
        ("A1", 60, 80),
        ("A2", 272, 80),
        ("B1", 166, 372),
        ("B2", 272, 372),
    ]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from(counts(Layout.CUSTOM)), st.integers(0, 2**32))
def test_any_drawing_is_sound(cards, seed):
    marks = list("#" * cards + "." * (MOST_ROWS * MOST_COLUMNS - cards))
    Random(seed).shuffle(marks)
    text = "\n".join("".join(marks[row::MOST_ROWS]) for row in range(MOST_ROWS))
    check(laid(Layout.CUSTOM, cards, read_drawing(text, cards)), cards)
