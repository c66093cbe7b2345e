import re
from dataclasses import replace
from random import Random

import pytest

from bot.game.layouts import Layout
from bot.game.rebus import PartKind, covered, lay_out_clue, pieces, share_shown
from bot.store.puzzles import puzzles
from bot.text import rebus
from bot.text.catalogue import Words
from bot.text.rebus import LONGEST, describe_rebus
from tests.playing import dealt
from tests.show.tables import spread_of, view_of

CLUE = (":bee", "+", "4", "/", ":leaf", "-", "AF")
NOTHING = "Rebus: nothing to make out yet."
FINE = spread_of(Layout.GRID, 216)
CLASSIC = spread_of(Layout.GRID, 52)


def describe(clue, spread, gaps):
    return describe_rebus(Words(), view_of(clue, spread, gaps))


def over(box, spread=FINE):
    return {index for index, piece in enumerate(pieces(spread)) if piece.overlap(box)}


def random_views(count):
    rng = Random(1)
    for _ in range(count):
        cards = rng.choice([8, 16, 22, 52, 104])
        spread = spread_of(rng.choice([Layout.GRID, Layout.COMPACT]), cards)
        gaps = rng.sample(range(cards), rng.randrange(cards))
        yield view_of(rng.choice(puzzles()).clue, spread, gaps)


def test_a_classic_game_has_no_description():
    assert describe_rebus(Words(), dealt().view()) == ""


def test_a_full_table_says_the_same_of_every_puzzle():
    texts = {describe(puzzle.clue, CLASSIC, ()) for puzzle in puzzles()}
    assert texts == {NOTHING}


def test_a_cleared_table_is_read_in_full():
    assert describe(CLUE, CLASSIC, range(52)) == (
        "Rebus: bee picture, plus, 4, next word, leaf picture, minus, A F."
    )


def test_every_puzzle_can_be_read_in_full():
    for puzzle in puzzles():
        text = describe(puzzle.clue, CLASSIC, range(52))
        heard = text.removeprefix("Rebus: ").removesuffix(".").split(", ")
        marks = {"+": "plus", "-": "minus", "/": "next word"}
        assert heard == [
            f"{token[1:]} picture" if token[0] == ":" else marks.get(token, " ".join(token))
            for token in puzzle.clue
        ]


def test_covered_stretches_are_marked_once_each():
    bee, leaf = (panel.parts[0] for panel in lay_out_clue(CLUE, FINE))
    text = describe(CLUE, FINE, over(bee.box) | over(leaf.box))
    assert text.startswith("Rebus: hidden, bee picture, ")
    assert ", hidden, leaf picture, " in text
    assert text.endswith(", hidden.")
    assert text.count("hidden") == 3


def test_half_a_picture_is_not_named():
    spread = spread_of(Layout.GRID, 16)
    left_half = [index for index in range(16) if index % 4 < 2]
    assert describe((":bee",), spread, left_half) == NOTHING


def test_half_a_letter_is_not_named():
    assert describe(("E",), CLASSIC, range(26)) == NOTHING


def test_what_is_said_to_be_side_by_side_really_is():
    for view in random_views(600):
        whole = describe(view.puzzle.clue, view.spread, range(len(view.spread.spots)))
        text = describe_rebus(Words(), view)
        if text != NOTHING:
            assert re.fullmatch(re.sub("(, )?hidden(, )?", ".*", text), whole)


@pytest.mark.parametrize("change", ["removed", "doubled", "replaced"])
def test_nothing_depends_on_a_covered_part(monkeypatch, change):
    changed = 0
    for view in random_views(150):
        monkeypatch.undo()
        before, cover = describe_rebus(Words(), view), covered(view)
        panels = []
        for panel in lay_out_clue(view.puzzle.clue, view.spread):
            parts = []
            for part in panel.parts:
                if share_shown(part.box, cover):
                    parts.append(part)
                    continue
                changed += 1
                other = part._replace(kind=PartKind.PICTURE, text="unicorn")
                parts += {"removed": [], "doubled": [part, part], "replaced": [other]}[change]
            if parts:
                panels.append(panel._replace(parts=tuple(parts)))
        monkeypatch.setattr(rebus, "lay_out_clue", lambda *_, panels=panels: panels)
        assert describe_rebus(Words(), view) == before
    assert changed > 150


def test_no_description_of_a_real_puzzle_is_cut_short():
    for view in random_views(600):
        text = describe_rebus(Words(), view)
        assert len(text) <= LONGEST
        assert text.endswith(".")


def test_an_outsize_clue_is_cut_short():
    view = view_of((":bee", "+") * 30 + ("S",), CLASSIC, range(52))
    text = describe_rebus(Words(), view)
    assert len(text) <= LONGEST
    assert text.endswith("…")


def test_the_answer_is_never_given():
    view = replace(view_of((), CLASSIC, range(52)), puzzle=puzzles()[0])
    assert "cake" not in describe_rebus(Words(), view)
