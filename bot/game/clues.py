"""Works out the letters that a rebus's clue stands for."""

from bot.game.puzzle import Puzzle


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
