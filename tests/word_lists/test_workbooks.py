"""Word lists in workbooks. The three files beside this one have the same sheets."""

from pathlib import Path

import pytest

from bot.game.refusal import Refused
from bot.host.problems import Problem
from bot.host.word_list import read_list
from bot.uploads.word_lists import Choices, Skip, read_file
from tests.club import control, text_of
from tests.packs.lists import admin, press, upload

FILES = [Path(__file__).with_name(f"weeks.{suffix}") for suffix in ("xlsx", "xls", "ods")]
WEEK_1 = (
    ("dog", "perro"), ("7", "siete"), ("0.3", "casi nada"), ("007", "a, b; c"),
    ("to eat / to dine", "食べる"), ("2027-01-06", "Reyes"), ("TRUE", "cierto"),
)  # fmt: skip


@pytest.mark.parametrize("file", FILES)
def test_the_first_sheet_with_a_list_is_read_whatever_the_file_is_called(file):
    read = read_file(file.read_bytes(), "list.csv")
    assert read.pairs == WEEK_1
    assert read.skipped == {Skip.ONE_SIDE: [1, 11], Skip.HEADER: [3]}
    assert [name for name, _ in read.sheets] == ["Week 1", "Week 2", "Read me"]
    assert read_file(file.read_bytes(), "list.csv", Choices(3, 2)).pairs[0] == ("perro", "dog")


def test_text_that_is_named_as_a_workbook_is_read_as_text():
    assert len(read_file(b"a\tb\nc\td\ne\tf\ng\th\n", "export.xls").pairs) == 4


@pytest.mark.parametrize("file", FILES)
def test_half_a_workbook_gives_no_pairs(file):
    with pytest.raises(Refused, match=r"list_not_text|list_workbook_unreadable"):
        read_file(file.read_bytes()[:1500], file.name)


async def test_the_preview_names_its_sheet_and_offers_the_others(club):
    shown = await upload(club, file=("weeks.xlsx", FILES[0].read_bytes()))
    assert "Sheet: Week 1" in text_of(shown) and "7 ↔ siete" in text_of(shown)
    for name, expected in (("Read me", "this list has 1"), ("Week 2", "sun ↔ sol")):
        menu = control(shown.response, "pack_sheet")
        shown = await club.mod.select(shown.response, [name], custom_id=menu)
        assert f"Sheet: {name}" in text_of(shown) and expected in text_of(shown)
    await press(club, shown, "Save")
    assert "4 pairs\n- sun ↔ sol" in text_of(await admin(club, "pack"))


def test_pelman_pack_names_the_sheets():
    _, notes = read_list(FILES[0], Choices(sheet="Week 2"))
    assert notes == ["Read 4 pairs.", "Sheet: Week 2", "--sheet reads another: Week 1, Read me"]
    with pytest.raises(Problem, match="no sheet of that name"):
        read_list(FILES[0], Choices(sheet="Week 3"))
