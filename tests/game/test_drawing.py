"""Drawings of custom layouts, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.drawing import read_drawing
from bot.game.refusal import Refused

FRAME = "#####\n#...#\n#####"


def refusal(text, cards):
    with pytest.raises(Refused) as caught:
        read_drawing(text, cards)
    return caught.value.reason, caught.value.details


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(FRAME, id="plain"),
        pytest.param("#####\r\n#...#\r\n#####\r\n", id="CRLF"),
        pytest.param("#####\n#…#\n#####", id="a phone's ellipsis"),
        pytest.param("#####\n#—-#\n#####", id="a phone's dash"),
        pytest.param("#####  \n#   #\n#####", id="spaces"),
        pytest.param("#####\n#_·\u00a0#\n#####", id="other blanks"),
        pytest.param("＃＃＃＃＃\n＃。・\u3000＃\n＃＃＃＃＃", id="a Japanese keyboard"),
        pytest.param(FRAME.replace("#", "#\ufe0f\u20e3"), id="keycap emoji"),
        pytest.param(f"\ufeff{FRAME}\u200b", id="invisible characters"),
        pytest.param(f"```\n{FRAME}\n```", id="a code block"),
        pytest.param("\n.......\n.#####.\n.#...#.\n.#####.\n.......\n", id="a border"),
    ],
)
def test_one_drawing_however_it_is_typed(text):
    assert read_drawing(text, 12) == FRAME


def test_indents_and_empty_rows_inside_are_kept():
    assert read_drawing("..##\n....\n.#..#", 4) == ".##\n\n#..#"


@pytest.mark.parametrize(
    ("text", "cards", "reason", "count"),
    [
        (FRAME, 16, "drawing_short", 4),
        (FRAME + "#", 12, "drawing_over", 1),
        ("", 52, "drawing_short", 52),
        ("...\n\n", 8, "drawing_short", 8),
    ],
)
def test_the_host_is_told_how_many_cards_short_or_over(text, cards, reason, count):
    assert refusal(text, cards) == (reason, {"count": count, "cards": cards})


def test_the_largest_drawing_is_12_rows_of_20():
    corners = "#" + "." * 18 + "#"
    largest = corners + "\n" * 11 + corners
    assert read_drawing(f"\n\n{largest}.....\n\n", 4) == largest
    assert refusal(largest + "\n#", 5) == ("drawing_tall", {"rows": 13, "most": 12})
    assert refusal(largest + "#", 5) == ("drawing_wide", {"columns": 21, "most": 20})


@pytest.mark.parametrize(
    ("stray", "shown"), [("x", "x"), ("@", "@"), ("🃏", "🃏"), ("\x00", "U+0000")]
)
def test_a_stray_character_is_named_with_its_line(stray, shown):
    details = {"line": 3, "character": shown}
    assert refusal(f"\n####\n##{stray}#", 8) == ("drawing_character", details)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("###... \r\n…`—", max_size=80) | st.text(max_size=20))
def test_any_text_is_refused_or_read_to_a_drawing_that_reads_as_itself(text):
    cards = text.count("#")
    try:
        drawing = read_drawing(text, cards)
    except Refused as refused:
        assert refused.reason.startswith("drawing_")
    else:
        assert set(drawing) <= set("#.\n")
        assert drawing.count("#") == cards
        assert read_drawing(drawing, cards) == drawing
