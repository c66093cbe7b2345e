"""The rebus that lies under the cards in the show."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A stored game keeps its puzzle whole, so editing the collection changes no old game.

    `answers` has the one to announce first, then other accepted wordings. `clue` is read left to
    right: `:bee` is a picture, `+` and `-` are signs, `/` ends a word, and the rest are letters.
    """

    id: str
    answers: tuple[str, ...]
    clue: tuple[str, ...]
