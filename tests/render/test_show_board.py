from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.game.actions import Solve
from bot.game.puzzle import Puzzle
from bot.game.rebus import covered
from bot.game.rules import apply
from bot.render import show
from bot.render.rebus import draw_rebus
from bot.render.table_picture import draw_board
from bot.store.puzzles import puzzles
from tests.playing import dealt, match, miss
from tests.render.reading import face_at, opened, part

TABLES = [{}, {"pack": "mini"}, {"decks": 2, "layout": "compact"}, {"decks": 4, "jokers": True}]


def after(pairs, puzzle=None, **options):
    game = dealt(mode="show", puzzle=puzzle or puzzles()[1], **options)
    for _ in range(pairs):
        game = match(game)
    return game


def error(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


@pytest.mark.parametrize("options", TABLES)
def test_what_is_covered_changes_no_byte(options, monkeypatch):
    view = after(4, **options).view()

    def board(name, boxes):
        """The board if the rebus had noise in `boxes`."""

        def scribbled(_clue, spread, size):
            rebus = draw_rebus(view.puzzle.clue, spread, size)
            noise = Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))
            scales = [size[0] / spread.width, size[1] / spread.height] * 2
            for box in boxes:
                pixels = [round(side * scale) for side, scale in zip(box, scales, strict=True)]
                rebus.paste(noise.crop(pixels), pixels)
            return rebus

        monkeypatch.setattr(show, "draw_rebus", scribbled)
        return draw_board(replace(view, puzzle=Puzzle("", (), (name,))))

    honest = draw_board(view)
    assert len(view.face_up) == 2
    assert board("COVERED", covered(view)) == honest
    assert board("ALL", [(0, 0, view.spread.width, view.spread.height)]) != honest


def test_a_full_table_is_the_same_whatever_the_puzzle():
    boards = {draw_board(miss(after(0, puzzle)).view()) for puzzle in puzzles()[:3]}
    assert boards == {draw_board(miss(dealt()).view())}


@pytest.mark.parametrize("options", TABLES)
def test_gaps_show_their_own_pieces(options):
    view = after(6, **options).view().settled()
    board = opened(draw_board(view))
    rebus = draw_rebus(view.puzzle.clue, view.spread, board.size)
    for label in view.spread.index:
        parts = (
            part(picture, view.spread, label, (-50, -70, 50, 70)) for picture in (board, rebus)
        )
        assert (error(*parts) < 8) == (label not in view.face_down)


def test_a_pair_just_matched_still_shows():
    view = after(3).view()
    for label, card in view.face_up:
        assert face_at(draw_board(view), view.spread, label, [card]) == card


@pytest.mark.parametrize("puzzle", puzzles()[::9], ids=lambda puzzle: puzzle.id)
def test_a_solved_rebus_shows_whole_in_true_colours(puzzle):
    game = after(1, puzzle)
    view = apply(game, Solve(game.mover, right=True)).view()
    board = opened(draw_board(view))
    assert error(board, draw_rebus(puzzle.clue, view.spread, board.size)) < 2


@pytest.mark.parametrize("options", TABLES)
def test_a_show_board_is_at_most_200_kib(options):
    assert len(draw_board(after(8, **options).view())) <= 200 * 1024
