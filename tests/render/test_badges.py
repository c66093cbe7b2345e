"""Two turned cards that lie side by side, in the middle of the table and at its edges."""

from dataclasses import replace
from itertools import combinations
from math import dist

import pytest
from PIL import ImageChops

from bot.game.cards import Rank, Suit, Suited
from bot.game.view import Event, News, Turned
from bot.render import table_picture
from bot.render.themes import Ink
from tests.playing import dealt
from tests.render.reading import part

MARKS = (Ink.CLUBS, Ink.LETTER)
WIDEST = Suited(Rank.TEN, Suit.CLUBS)


def neighbours(**options):
    view = dealt(pack="mini", **options).view()
    for a, b in combinations(view.spread.spots, 2):
        if dist((a.x, a.y), (b.x, b.y)) < 190:
            yield replace(
                view,
                face_up=(Turned(a.label, WIDEST), Turned(b.label, WIDEST)),
                face_down=tuple(set(view.face_down) - {a.label, b.label}),
                news=News(Event.MISSED, 0),
            )


def only(picture, *inks):
    return picture.point(lambda place: 255 if place in inks else 0)


@pytest.mark.parametrize("layout", ["grid", "compact", "diamond"])
def test_each_card_has_a_badge_of_its_own_that_hides_no_mark(layout, monkeypatch):
    views = list(neighbours(layout=layout))
    badged = [table_picture.paint(view, 1.0) for view in views]
    monkeypatch.setattr(table_picture, "stamp_badges", lambda *_: None)
    assert views
    for view, picture in zip(views, badged, strict=True):
        bare = table_picture.paint(view, 1.0)
        assert only(picture, *MARKS) == only(bare, *MARKS)
        badges = ImageChops.difference(picture, bare)
        left, top, right, bottom = badges.getbbox()
        assert max(right - left, bottom - top) > 100
        for turned in view.face_up:
            assert part(badges, view.spread, turned.label, (-50, 40, 50, 70)).getbbox()


def test_neither_cards_ring_lies_over_the_other():
    for view in neighbours(layout="compact"):
        picture = table_picture.paint(view, 1.0)
        first, second = (
            part(picture, view.spread, turned.label, (-49, -55, 49, 25)) for turned in view.face_up
        )
        assert first == second
