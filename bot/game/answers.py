"""Whether what a player typed is the answer to a rebus."""

import re
import unicodedata
from itertools import accumulate

from bot.game.puzzle import Puzzle

LONGEST_GUESS = 200

_ARTICLES = ("the", "a", "an")
# Below this many letters, one slip too easily makes another answer.
_FEWEST_LETTERS_FOR_A_TYPO = 7
_SHORT_WORD = range(2, 6)
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def is_right(puzzle: Puzzle, text: str) -> bool:
    """Forgives case, spacing, punctuation, accents, a leading article and one slipped key."""
    if len(text) > LONGEST_GUESS:
        return False
    guesses = _readings(text)
    return any(
        _matches(answer, guess)
        for wording in puzzle.answers
        for answer in _readings(wording)
        for guess in guesses
    )


def _readings(text: str) -> list[list[str]]:
    """The words of `text` in plain small letters: as they are, and less a leading article."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().replace("&", " and ")
    plain = "".join(char for char in decomposed if not unicodedata.combining(char))
    words = re.findall(r"[^\W_]+", plain)
    return [words, words[1:]] if len(words) > 1 and words[0] in _ARTICLES else [words]


def _matches(answer: list[str], guess: list[str]) -> bool:
    wanted, typed = "".join(answer), "".join(guess)
    if wanted == typed:
        return True
    if len(wanted) < _FEWEST_LETTERS_FOR_A_TYPO:
        return False
    shorter = min(len(wanted), len(typed))
    at = next((i for i in range(shorter) if wanted[i] != typed[i]), shorter)
    rest, typed_rest = wanted[at:], typed[at:]
    if typed_rest == rest[:2][::-1] + rest[2:]:
        return True

    # Rebuses are full of rhymes, so `good duck` is a wrong answer and not a slip for `good luck`.
    start, word = [pair for pair in zip(_starts(answer), answer, strict=True) if pair[0] <= at][-1]
    short = len(word) in _SHORT_WORD
    new_beginning = short and at == start
    if typed_rest[1:] == rest:
        return not (new_beginning and at in _starts(guess))
    if typed_rest == rest[1:]:
        return not new_beginning
    if typed_rest[1:] == rest[1:] and not new_beginning:
        return not short or _side_by_side(rest[0], typed_rest[0])
    return False


def _starts(words: list[str]) -> list[int]:
    """Where each word begins once they are run together."""
    return list(accumulate(map(len, words[:-1]), initial=0))


def _side_by_side(key: str, other: str) -> bool:
    return any(key + other in row or other + key in row for row in _KEYBOARD)
