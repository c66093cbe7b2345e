"""The show's collection of rebuses."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.game.puzzle import Puzzle


@cache
def puzzles() -> tuple[Puzzle, ...]:
    source = (files("assets") / "rebus" / "puzzles.toml").read_text(encoding="utf-8")
    return tuple(
        Puzzle(key, tuple(entry["answers"]), tuple(entry["clue"].split()))
        for key, entry in tomllib.loads(source).items()
    )
