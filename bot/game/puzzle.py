"""The rebus that lies under the cards in the show."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A stored game keeps a copy of its puzzle, so editing the collection changes no old game.

    The first of `answers` is announced, and the others are also accepted. `clue` is read left to
    right: `:bee` is a picture, `+` and `-` are signs, `/` ends a word, and the rest are letters.
    """

    id: str
    answers: tuple[str, ...]
    clue: tuple[str, ...]
