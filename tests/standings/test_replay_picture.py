from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from bot.game.view import Event
from bot.render.palette import palette
from bot.render.table_picture import paint
from bot.render.themes import Theme
from bot.standings.pictures import replay
from bot.standings.pictures.replay import MOST_BYTES, MOST_FRAMES
from bot.standings.pictures.result import paint_result
from bot.standings.pictures.scoreboard import Scoreboard
from bot.store.puzzles import puzzles
from tests.playing import dealt, match, miss
from tests.render.tables import round_of
from tests.standings.replays import RESULT, draw_replay


def pictures(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(gif))]


def opened(gif):
    return Image.open(BytesIO(gif))


def scores_height(gif):
    return Scoreboard(["Ada", "Bo"], opened(gif).width).height


def frames(gif):
    """What each frame shows below the scores."""
    below = (0, scores_height(gif), *opened(gif).size)
    return [
        hash(f.convert("RGB").crop(below).tobytes()) for f in ImageSequence.Iterator(opened(gif))
    ]


def stills(views, gif, theme=Theme.CLASSIC):
    def still(view):
        board = paint(view, round(4 * opened(gif).width / view.spread.width) / 4)
        board.putpalette(palette(theme))
        return hash(board.convert("RGB").tobytes())

    return [still(view) for view in views]


@pytest.mark.parametrize(
    "options",
    [
        {"pack": "euchre"},
        {"pack": "pictures", "pairs": 10, "layout": "spaghetti"},
        {"pack": "mini", "mode": "show", "puzzle": puzzles()[0]},
    ],
)
def test_each_frame_is_the_board_after_an_action(options):
    views = round_of(dealt(**options), misses=1)
    gif = draw_replay(views, Theme.HIGH_CONTRAST)
    assert frames(gif)[:-1] == stills(views, gif, Theme.HIGH_CONTRAST)
    assert opened(gif).info["loop"] == 0


def test_an_action_that_changes_nothing_takes_no_frame():
    views = round_of(dealt(pack="mini"))
    assert draw_replay([views[0], *views]) == draw_replay(views)


def test_a_round_of_thousands_of_flips_is_abridged_and_keeps_every_match():
    views = round_of(dealt(decks=4, jokers=True), misses=12)
    gif = draw_replay(views)
    seen = frames(gif)
    assert len(views) > 2000
    assert len(gif) <= MOST_BYTES
    assert len(seen) <= MOST_FRAMES
    matches = [view for view in views if view.news.event is Event.MATCHED]
    assert set(stills([views[0], *matches], gif)) <= set(seen)


def test_when_room_runs_out_frames_are_left_out_but_not_the_last(monkeypatch):
    views = round_of(dealt(pack="euchre"), misses=2)
    limit = len(draw_replay(views)) * 2 // 3
    monkeypatch.setattr(replay, "MOST_BYTES", limit)
    gif = draw_replay(views)
    assert len(gif) <= limit
    assert set(frames(gif)[:-1]) < set(stills(views, gif))
    assert frames(gif)[-1] == frames(draw_replay(views[:1]))[-1]


def test_it_ends_on_the_result():
    last = pictures(draw_replay(round_of(dealt(pack="mini"))))[-1]
    result = paint_result(RESULT, last.width / last.height).resize(last.size)
    assert max(ImageStat.Stat(ImageChops.difference(last, result)).mean) < 4


def test_the_player_whose_cards_are_up_is_lit_and_the_score_follows():
    first = dealt(pack="mini")
    games = [first, miss(first), miss(miss(first)), match(miss(miss(first)))]
    gif = draw_replay([game.view() for game in games])
    width, height = opened(gif).width, scores_height(gif)
    strips = [picture.crop((0, 0, width, height)) for picture in pictures(gif)[:-1]]

    def lit(strip):
        return int(strip.getpixel((width - height, height // 2))[0] > 128)

    assert [lit(strip) for strip in strips] == [0, 0, 1, 0]
    _, _, right, _ = ImageChops.difference(strips[1], strips[3]).getbbox()
    assert right < width / 2
    renamed = pictures(draw_replay([first.view()], names=("Ada", "Bea")))[0]
    left, _, _, bottom = ImageChops.difference(renamed, pictures(gif)[0]).getbbox()
    assert left > width / 2 and bottom <= height


def test_a_tall_board_is_widened_for_the_names():
    gif = draw_replay([dealt(pack="pictures", pairs=12, board="buttons").view()])
    assert opened(gif).width >= opened(gif).height - scores_height(gif)
