import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.game.layouts import Layout
from bot.game.rebus import lay_out_clue
from bot.render.rebus import GROUND, INK, PANEL, draw_rebus
from bot.store.puzzles import puzzles
from tests.show.tables import spread_of


def differs_from(colour, image):
    return ImageChops.difference(image, Image.new("RGB", image.size, colour)).getbbox()


@pytest.mark.parametrize("layout", [Layout.GRID, Layout.COMPACT])
def test_every_part_is_drawn_and_nothing_outside_the_words(layout):
    spread = spread_of(layout, 52)
    size = (spread.width // 3, spread.height // 3)
    for puzzle in puzzles():
        image = draw_rebus(puzzle.clue, spread, size)
        assert (image.mode, image.size) == ("RGB", size)
        for box, parts in lay_out_clue(puzzle.clue, spread):
            for part in parts:
                assert differs_from(PANEL, image.crop(part.box.moved(0, 0, 1 / 3))), part
            left, top, right, bottom = box.moved(0, 0, 1 / 3)
            ImageDraw.Draw(image).rectangle((left - 2, top - 2, right + 2, bottom + 2), GROUND)
        assert not differs_from(GROUND, image), puzzle.id


@pytest.mark.parametrize("letter", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
def test_the_typeface_fills_the_boxes_that_the_geometry_gives_its_letters(letter):
    spread = spread_of(Layout.GRID, 8)
    image = draw_rebus((letter,), spread, (spread.width, spread.height))
    box = lay_out_clue((letter,), spread)[0].parts[0].box
    ink = image.getchannel("R").point(lambda red: 255 * (red == INK[0]))
    left, top, right, _ = ink.getbbox()
    assert box.left - 1 <= left < right <= box.right + 1
    assert right - left > 0.65 * box.width
    assert top == pytest.approx(box.top, abs=0.04 * box.height)


def test_the_same_clue_gives_the_same_pixels():
    spread = spread_of(Layout.GRID, 52)
    first, other, again = (draw_rebus(puzzles()[i].clue, spread, (680, 290)) for i in (0, 1, 0))
    assert first.tobytes() == again.tobytes() != other.tobytes()
