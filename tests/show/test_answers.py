import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.answers import LONGEST_GUESS, is_right
from bot.game.puzzle import Puzzle
from bot.store.puzzles import puzzles


def puzzle_of(*answers):
    return Puzzle("", answers, ())


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("A piece of cake", "  A PIECE\tof cake!! "),
        ("A piece of cake", "pieceofcake"),
        ("A piece of cake", "the piece-of-cake 🎂"),
        ("A piece of cake", "pièce öf cåke"),
        ("A piece of cake", "ｐｉｅｃｅ　ｏｆ　ｃａｋｅ"),
        ("Pirate ship", "a pirate ship"),
        ("The bee's knees", "bees knees"),
        ("I'm all ears", "I’m all ears"),
        ("Fish and chips", "fish&chips"),
        ("A piece of cake", "peice of cake"),
        ("A piece of cake", "piece fo cake"),
        ("A piece of cake", "piece of cske"),
        ("A piece of cake", "pieces of cake"),
        ("Crocodile tears", "crocadile tears"),
        ("The Eiffel Tower", "eifel tower"),
        ("Shooting star", "shooting stars"),
        ("Jingle Bells", "jingle bell"),
        ("Once in a blue moon", "once in blue moon"),
    ],
)
def test_forgiven(answer, typed):
    assert is_right(puzzle_of(answer), typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("Good luck", ""),
        ("Good luck", "?!"),
        ("The Milky Way", "the"),
        ("Good luck", "good duck"),
        ("Good luck", "good lack"),
        ("Pillow fight", "pillow night"),
        ("Three blind mice", "three blind ice"),
        ("Break the ice", "break the dice"),
        ("Big Ben", "big bend"),
        ("Crocodile tears", "crocadial tears"),
        ("Crocodile tears", "crocodile"),
        ("Good luck", "good luck or bad luck"),
        ("Good luck", "good luck 猫猫"),
    ],
)
def test_not_forgiven(answer, typed):
    assert not is_right(puzzle_of(answer), typed)


def test_every_wording_solves_its_own_puzzle_and_no_other():
    for puzzle in puzzles():
        for answer in puzzle.answers:
            assert [other for other in puzzles() if is_right(other, answer)] == [puzzle]


def test_a_puzzle_with_its_answers_withheld_accepts_nothing():
    assert not is_right(puzzle_of(), "")


def test_an_overlong_guess_is_wrong_whatever_it_says():
    assert is_right(puzzle_of("Good luck"), "good luck".ljust(LONGEST_GUESS))
    assert not is_right(puzzle_of("Good luck"), "good luck".ljust(LONGEST_GUESS + 1))


@settings(derandomize=True, deadline=None)
@given(st.text(), st.integers(0, 9), st.integers(0, 9))
def test_whatever_is_spliced_in_at_most_one_puzzle_is_solved(text, start, end):
    typed = "good luck"[:start] + text + "good luck"[end:]
    assert sum(is_right(puzzle, typed) for puzzle in puzzles()) <= 1
