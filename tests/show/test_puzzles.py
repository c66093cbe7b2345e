import re
from difflib import SequenceMatcher
from importlib.resources import files

import pytest
from PIL import Image

from bot.store.puzzles import puzzles

PICTURES = files("assets") / "rebus" / "pictures"

TERM = r"(:[a-z]+( - [A-Z]+)*|[A-Z0-9]+)"
WORD = rf"{TERM}( \+ {TERM})*"
DIGITS = {"1": "one", "2": "to", "4": "for", "8": "ate"}

each_puzzle = pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.id)


def worked_out(clue):
    """The letters left once the sums are done. A minus must take an end off its picture's name."""
    terms = []
    for before, token in zip(("/", *clue), clue, strict=False):
        text = token.removeprefix(":").lower()
        if before == "-":
            name = terms.pop()
            rest = name.removesuffix(text) if name.endswith(text) else name.removeprefix(text)
            assert rest not in (name, ""), f"{token} cannot be taken from {name}"
            terms.append(rest)
        elif token not in "+-/":
            terms.append(DIGITS.get(text, text))
    return "".join(terms)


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
    letters = worked_out(puzzle.clue)

    def likeness(other):
        spellings = (re.sub(r"^(a|the) |\W", "", answer.lower()) for answer in other.answers)
        return max(SequenceMatcher(None, letters, spelling).ratio() for spelling in spellings)

    assert max(puzzles(), key=likeness) == puzzle


def test_the_pictures_are_those_in_use():
    used = {f"{t[1:]}.png" for puzzle in puzzles() for t in puzzle.clue if t.startswith(":")}
    assert {path.name for path in PICTURES.iterdir()} == used


def test_pictures_are_small_square_and_on_a_clear_ground():
    for path in PICTURES.iterdir():
        with Image.open(path) as picture:
            assert picture.width == picture.height, path.name
            assert picture.convert("RGBA").getextrema()[3][0] == 0, path.name
        assert len(path.read_bytes()) < 16_000, path.name
