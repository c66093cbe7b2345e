import re
from difflib import SequenceMatcher
from importlib.resources import files

import pytest
from PIL import Image

from bot.game.puzzle import spelling
from bot.store.puzzles import puzzles

PICTURES = files("assets") / "rebus" / "pictures"

TERM = r"(:[a-z]+( - [A-Z]+)*|[A-Z0-9]+)"
WORD = rf"{TERM}( \+ {TERM})*"
DIGITS = str.maketrans({"1": "one", "2": "to", "4": "for", "8": "ate"})

each_puzzle = pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.id)


def test_there_are_plenty_and_none_twice():
    assert len({puzzle.clue for puzzle in puzzles()}) == len(puzzles()) >= 64


@each_puzzle
def test_a_puzzle_is_well_formed(puzzle):
    assert re.fullmatch(r"r\d{3}", puzzle.id)
    assert re.fullmatch(rf"{WORD}( / {WORD}){{0,6}}", " ".join(puzzle.clue))
    assert any(token.startswith(":") for token in puzzle.clue)
    assert puzzle.answers
    assert all(re.fullmatch(r"[A-Z0-9][\w ,']+", answer, re.ASCII) for answer in puzzle.answers)


@each_puzzle
def test_a_clue_works_out_nearer_to_its_own_answer_than_to_any_other(puzzle):
    letters = "".join(spelling(puzzle)).translate(DIGITS)

    def likeness(other):
        wordings = (re.sub(r"^(a|the) |\W", "", answer.lower()) for answer in other.answers)
        return max(SequenceMatcher(None, letters, wording).ratio() for wording in wordings)

    assert max(puzzles(), key=likeness) == puzzle


@each_puzzle
def test_each_minus_takes_an_end_off_its_picture(puzzle):
    for name, parts in re.findall(r":([a-z]+)((?: - [A-Z]+)+)", " ".join(puzzle.clue)):
        for part in parts.lower().split(" - ")[1:]:
            rest = name.removesuffix(part) if name.endswith(part) else name.removeprefix(part)
            assert rest not in (name, ""), f"{part} cannot be taken from {name}"
            name = rest


@each_puzzle
def test_the_clue_gives_the_last_words_of_the_answer_in_order(puzzle):
    words = puzzle.answers[0].lower().split()[-len(spelling(puzzle)) :]
    for word, spelt in zip(words, spelling(puzzle), strict=True):
        assert len(spelt) == 1 or set(word) & set(spelt.translate(DIGITS)), (word, spelt)


def test_the_pictures_are_those_in_use():
    used = {f"{t[1:]}.png" for puzzle in puzzles() for t in puzzle.clue if t.startswith(":")}
    assert {path.name for path in PICTURES.iterdir()} == used


def test_pictures_are_small_square_and_on_a_clear_ground():
    for path in PICTURES.iterdir():
        with Image.open(path) as picture:
            assert picture.width == picture.height, path.name
            assert picture.convert("RGBA").getextrema()[3][0] == 0, path.name
        assert len(path.read_bytes()) < 16_000, path.name
