from itertools import combinations, pairwise

import pytest

from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH, Layout
from bot.game.rebus import Box, PartKind, covered, lay_out_clue, pieces, share_shown
from bot.store.puzzles import puzzles
from tests.playing import dealt, match, miss
from tests.show.tables import many_spreads, spread_of

PHONE_WIDTH = 340
CLUE = (":bee", "+", "4", "/", ":leaf", "-", "AF")


def card(spot):
    box = Box(-CARD_WIDTH / 2, -CARD_HEIGHT / 2, CARD_WIDTH / 2, CARD_HEIGHT / 2)
    return box.moved(spot.x, spot.y)


def test_pieces_tile_the_table_and_each_holds_its_card():
    for spread in many_spreads():
        boxes = pieces(spread)
        table = Box(0, 0, spread.width, spread.height)
        assert sum(box.area for box in boxes) == sum(map(table.overlap, boxes)) == table.area
        assert not any(a.overlap(b) for a, b in combinations(boxes, 2))
        for spot, box in zip(spread.spots, boxes, strict=True):
            assert box.overlap(card(spot)) == CARD_WIDTH * CARD_HEIGHT


def test_no_word_lies_beyond_the_end_of_a_row():
    for spread in many_spreads():
        rows = {}
        for spot, piece in zip(spread.spots, pieces(spread), strict=True):
            left = rows[spot.y].left if spot.y in rows else card(spot).left
            rows[spot.y] = piece._replace(left=left, right=card(spot).right)
        for puzzle in puzzles()[len(spread.spots) % 7 :: 7]:
            for panel in lay_out_clue(puzzle.clue, spread):
                assert share_shown(panel.box, list(rows.values())) == 0


@pytest.mark.parametrize("layout", [Layout.GRID, Layout.COMPACT])
@pytest.mark.parametrize("cards", [8, 22, 52, 216])
def test_parts_are_apart_in_reading_order_and_large_enough_for_a_phone(layout, cards):
    spread = spread_of(layout, cards)
    for puzzle in puzzles():
        panels = lay_out_clue(puzzle.clue, spread)
        assert len(panels) == puzzle.clue.count("/") + 1
        for a, b in pairwise(panel.box for panel in panels):
            assert a.bottom < b.top or (a.top == b.top and a.right < b.left)
        for box, parts in panels:
            assert all(share_shown(part.box, [box]) == 0 for part in parts)
            assert all(a.box.right <= b.box.left + 1e-6 for a, b in pairwise(parts))
            for part in parts:
                if part.kind is PartKind.PICTURE:
                    assert part.box.width * PHONE_WIDTH / spread.width >= 28, puzzle.id


def test_each_letter_is_a_part_of_its_own():
    panels = lay_out_clue(CLUE, spread_of(Layout.GRID, 52))
    assert [[part.text for part in panel.parts] for panel in panels] == [
        ["bee", "+", "4"],
        ["leaf", "-", "A", "F"],
    ]


def test_words_wrap_only_where_that_makes_them_larger():
    clue = (":bee", "/", ":ant")
    wide, tall = (
        lay_out_clue(clue, spread_of(Layout.GRID, 52)),
        lay_out_clue(clue, spread_of(Layout.COMPACT, 104)),
    )
    assert wide[0].box.top == wide[1].box.top
    assert tall[0].box.bottom < tall[1].box.top


def test_a_card_covers_its_piece_until_it_is_taken_away():
    game = dealt(puzzle=puzzles()[0], mode="show")
    everything = pieces(game.deal.spread)
    assert covered(miss(game).view()) == everything
    taken = match(game)
    assert covered(taken.view()) == everything
    gaps = set(everything) - set(covered(taken.view().settled()))
    assert gaps == {everything[index] for index in taken.turned}


def test_share_shown():
    box = Box(0, 0, 10, 10)
    assert share_shown(box, [Box(10, 0, 20, 10), Box(20, 20, 30, 30)]) == 1
    assert share_shown(box, [Box(5, 5, 20, 20)]) == 0.75
    assert share_shown(box, [Box(-5, -5, 3, 15), Box(3, -5, 15, 15)]) == 0
