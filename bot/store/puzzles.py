"""The show's collection of rebuses, and the dictionary by which answers are judged."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.game.answers import is_right
from bot.game.puzzle import Puzzle


@cache
def puzzles() -> tuple[Puzzle, ...]:
    source = (files("assets") / "rebus" / "puzzles.toml").read_text(encoding="utf-8")
    return tuple(
        Puzzle(key, tuple(entry["answers"]), tuple(entry["clue"].split()))
        for key, entry in tomllib.loads(source).items()
    )


def is_solved_by(puzzle: Puzzle, text: str) -> bool:
    """Call it in a thread. The dictionary is large and seldom needed, so it is read each time."""
    dictionary = files("assets") / "rebus" / "cmudict" / "cmudict.dict"
    known = (answer for each in puzzles() for answer in each.answers)
    return is_right(puzzle, text, dictionary.read_text(encoding="ascii"), known)
