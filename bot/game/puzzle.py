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


def spelling(puzzle: Puzzle) -> list[str]:
    """The words that the clue spells, in small letters: `C + :snake - SN` gives `cake`."""
    words: list[list[str]] = []
    for sign, part in zip(("/", *puzzle.clue[1::2]), puzzle.clue[::2], strict=False):
        letters = part.removeprefix(":").lower()
        if sign == "/":
            words.append([letters])
        elif sign == "+":
            words[-1].append(letters)
        elif words[-1][-1].endswith(letters):
            words[-1][-1] = words[-1][-1].removesuffix(letters)
        else:
            words[-1][-1] = words[-1][-1].removeprefix(letters)
    return ["".join(word) for word in words]
