"""Tables for the show, with any cards taken away."""

from dataclasses import replace
from random import Random

from bot.game.layouts import lay_out
from bot.game.options import IN_ROWS, MOST_CARDS_IN_ROWS, Options
from bot.game.puzzle import Puzzle
from bot.game.view import View


def spread_of(layout, cards):
    return lay_out(layout, cards, "", Random(0))


def many_spreads():
    sizes = [*range(8, 84, 2), 104, 108, 162, MOST_CARDS_IN_ROWS]
    return [spread_of(layout, cards) for layout in IN_ROWS for cards in sizes]


def view_of(clue, spread, gaps):
    """`gaps` are indexes of spots."""
    lying = tuple(spot.label for index, spot in enumerate(spread.spots) if index not in gaps)
    return replace(View.undealt(Options(), spread), face_down=lying, puzzle=Puzzle("", (), clue))
