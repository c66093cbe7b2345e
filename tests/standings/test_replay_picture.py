from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.game.view import Event
from bot.render.board import paint
from bot.render.palette import palette
from bot.render.themes import Theme
from bot.standings.pictures import replay
from bot.standings.pictures.replay import MOST_BYTES, MOST_FRAMES, draw_replay
from bot.store.puzzles import puzzles
from tests.playing import dealt
from tests.render.tables import round_of


def frames(gif):
    return [hash(frame.convert("RGB").tobytes()) for frame in ImageSequence.Iterator(opened(gif))]


def opened(gif):
    return Image.open(BytesIO(gif))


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
    assert frames(gif) == stills([*views, views[-1].settled()], gif, Theme.HIGH_CONTRAST)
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
    limit = len(draw_replay(views)) // 2
    monkeypatch.setattr(replay, "MOST_BYTES", limit)
    gif = draw_replay(views)
    expected, seen = stills([*views, views[-1].settled()], gif), frames(gif)
    assert len(gif) <= limit
    assert set(seen) < set(expected)
    assert seen[-1] == expected[-1]


def test_a_replay_of_nothing_is_refused():
    with pytest.raises(ValueError, match="deal"):
        draw_replay([])
