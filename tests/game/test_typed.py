import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.labels import Label, spans
from bot.game.typed import read_move


def read(text):
    return " ".join(map(str, read_move(text)))


@pytest.mark.parametrize(
    "text",
    [
        *["b7", "B7", "7b", "7B", "b 7", "7 b", " b7 ", "b07", "b-7", "B.7", "b,7", "b:7"],
        *["b7.", "b7!", "b7?", "(b7)", '"b7"', "“b7”", "`b7`", "**b7**", "||b7||", "_b7_", "> b7"],
        *["ｂ７", "Ｂ　７", "В7", "в7", "Β7", "b٧", "b\u200b7", "b7️⃣", "ⓑ⑦", "𝐁𝟕", "b7 🤞", "b7\n"],
    ],
)
def test_one_card_as_people_type_it(text):
    assert read(text) == "B7"


@pytest.mark.parametrize(
    "text",
    [
        *["b7 c2", "B7,C2", "b7, c2", "b7c2", "7b 2c", "7b2c", "b 7 c 2", "b7 2c", "7b c2"],
        *["b7/c2", "b7-c2", "b7 & c2", "b7+c2", "b7;c2", "b7\nc2", "b7 and c2", "b7 then c2"],
        *[
            "b7 y c2",
            "b7 e c2",
            "b7 und c2",
            "b7 et c2",
            "b7とc2",
            "ｂ７、ｃ２。",
            "в7 с2",
            "b7 -> c2",
        ],
    ],
)
def test_two_cards_with_any_usual_separator(text):
    assert read(text) == "B7 C2"


@pytest.mark.parametrize(
    ("text", "move"),
    [("a1o", "A10"), ("al2", "A12"), ("a1l", "A11"), ("b7;d 2", "B7 D2"), ("b7 e 2", "B7 E2")],
)
def test_slips_and_separators_that_look_like_something_else(text, move):
    assert read(text) == move


@pytest.mark.parametrize(
    "text",
    [
        *["", "AI", "al", "b", "7", "b7 is a queen", "try b7", "b7 c2 d3", "b123", "gg", "b77c"],
        *["<3", ":3", "1v1", "b2b", "2x", "x2", "100%", "$5 k", ":b7:", "<@7> b", "2 :D", "2nd"],
        *["a 7♥", "A♥️ 7♦️", "2ª", "a 7!", "a 10?", "é 7", "à 7", "5°C", "!d6", "?d10"],
        *["o7", "0_o", "r2d2", "10am", "a 1 pair", "https://b7.c2", "3 times", "b7" + "!" * 99],
    ],
)
def test_chat_is_not_a_move(text):
    assert read(text) == ""


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=12))
def test_a_move_needs_a_real_digit(text):
    if read_move(text):
        assert any(char.isnumeric() for char in text)


def test_every_label_can_be_typed_alone_or_with_another():
    for row in "ABCDEFGHIJKLMN":  # no layout has more rows
        for place in range(1, 21):
            label = Label(row, place)
            assert read_move(str(label)) == (label,)
            assert read_move(f"{label} a1".lower()) == (label, Label("A", 1))


def test_neighbours_are_joined_within_a_row_only():
    labels = map(Label.parse, ["B1", "A12", "A13", "B3", "B4", "B5", "C6"])
    assert spans(labels) == ["A12-A13", "B1", "B3-B5", "C6"]
