"""Whether what a player typed solves a rebus. docs/maintainers/rebuses.md gives the rules."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import combinations, product

from jellyfish import damerau_levenshtein_distance, metaphone

from bot.game.pronunciation import Pronunciations
from bot.game.puzzle import Puzzle, spelling

LONGEST_GUESS = 200

Words = tuple[str, ...]

_ARTICLES = ("the", "a", "an")
# A wrong key in one of these is a slip even if it makes another word: `piece if cake`.
_MINOR_WORDS = ("and", "as", "at", "in", "is", "of", "on", "or", "the", "to")
# Spelt so that they also work inside a word: `4ever`, `l8r`.
_DIGITS = ("zero", "one", "to", "three", "for", "five", "six", "seven", "ate", "nine")
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third"}
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (y, x + y / 2) for y, row in enumerate(_KEYBOARD) for x, key in enumerate(row)}
# One word may be typed as this many, as in `all i gate r`, and this many typed as one.
_MOST_PARTS = 6
_LONG_WORD = 6
_MOST_OTHER_WORDS = 8
_SPEAKING = ("i", "i'm", "it", "it's", "not", "answer", "guess")  # these mark a remark
# In the other words, with `_` for the answer: a second guess, or a denial of the first.
_NOT_ONE_GUESS = re.compile(
    r"\b(or|either)\b(?! something$)|_ (is not|isnt(?! it$)|is wrong|no wait|nope|i mean)\b"
    r"|(?<!why )\b(not|never|isnt|cant|dont|anything but)( think| its| it is| be| the| an?)* _"
)


def is_right(puzzle: Puzzle, text: str, dictionary: str = "", known: Iterable[str] = ()) -> bool:
    """`dictionary` is the pronouncing dictionary's text, and `known` has every puzzle's answers."""
    guess = _words(text) if len(text) <= LONGEST_GUESS else ()
    if not guess or not puzzle.answers:
        return False
    wordings = [_words(answer) for answer in puzzle.answers]
    # A clue may leave out the answer's first words, so the two are lined up at their ends.
    clue = [word for spelt in spelling(puzzle) for word in _words(spelt)]
    judge = _Judge(
        Pronunciations(dictionary, {*guess, *(word for wording in wordings for word in wording)}),
        set(zip(reversed(wordings[0]), reversed(clue), strict=False)),
    )
    other_answers = [" ".join(_words(each)) for each in known if each not in puzzle.answers]
    main_words = set(wordings[0]).difference(_MINOR_WORDS, _ARTICLES)
    most = 0 if "/" in text or _is_list(text, main_words) else _MOST_OTHER_WORDS
    for start, end in combinations(range(len(guess) + 1), 2):
        others = (*guess[:start], "_", *guess[end:])
        if (
            len(others) - 1 <= most
            and not _NOT_ONE_GUESS.search(" ".join(others).replace("'", ""))
            and not any(answer in " ".join(others) for answer in other_answers)
            # As in `good duck, good luck`.
            and not 0.5 <= len(main_words.intersection(others)) / len(main_words) < 1
            and any(judge.matches(answer, guess[start:end]) for answer in wordings)
        ):
            return True
    return False


def _is_list(text: str, main_words: set[str]) -> bool:
    """Whether two parts besides the answer could be guesses, as `hmm` and `I think` could not."""
    parts = (_words(part) for part in re.split(r"[,;?\n]", text))
    others = (part for part in parts if main_words.union(_SPEAKING).isdisjoint(part))
    return sum(len(_letters(part)) >= _LONG_WORD for part in others) >= 2


class _Judge:
    """`spellings` pairs each word of the answer with the letters that the clue gives for it."""

    def __init__(self, sounds: Pronunciations, spellings: set[tuple[str, str]]) -> None:
        self._sounds = sounds
        self._spellings = spellings

    def matches(self, answer: Words, guess: Words) -> bool:
        """Whether both can be split into groups of words that match, group for group."""

        @cache
        def rest_matches(wanted: Words, typed: Words) -> bool:
            if not wanted or not typed:
                return wanted == typed
            if wanted[0] in _ARTICLES and rest_matches(wanted[1:], typed):
                return True
            sizes = (range(1, min(len(words), _MOST_PARTS) + 1) for words in (wanted, typed))
            return any(
                self._group_matches(wanted[:m], typed[:n]) and rest_matches(wanted[m:], typed[n:])
                for m, n in product(*sizes)
            )

        return rest_matches(answer, guess)

    def _group_matches(self, wanted: Words, typed: Words) -> bool:
        letters, typed_letters = _letters(wanted), _letters(typed)
        if letters == typed_letters:
            return True
        if len(wanted) > 1:  # spaces were left out
            return len(typed) == 1 and self._is_slip(letters, typed[0])
        return (
            (wanted[0], typed_letters) in self._spellings
            or not self._sounds.of(wanted).isdisjoint(self._sounds.of(typed))
            or (len(typed) == 1 and self._is_near(letters, typed[0]))
        )

    def _is_near(self, word: str, typed: str) -> bool:
        """Whether `typed` is `word` in another form, misspelt or mistyped."""
        if word in _ARTICLES and typed in _ARTICLES:
            return True
        singular, plural = sorted((word, _letters((typed,))), key=len)
        if len(singular) > 2 and plural == singular + "s":
            return True
        if word in _MINOR_WORDS and _has_neighbouring_key(word, typed):
            return True
        if self._is_slip(word, typed):
            return True
        if self._sounds.is_word(typed) or not typed.isascii():
            return False
        # A new first letter makes a rhyme, and rebuses are full of those.
        one_wrong_letter = word[0] == typed[0] and damerau_levenshtein_distance(word, typed) == 1
        if one_wrong_letter and len(word) >= _LONG_WORD:
            return True
        return _consonant_sounds(word) == _consonant_sounds(typed)

    def _is_slip(self, letters: str, typed: str) -> bool:
        """Two letters swapped; or one missing, extra or on the next key, unless that is a word."""
        if damerau_levenshtein_distance(letters, typed) != 1:
            return False
        if sorted(letters) == sorted(typed):
            return True
        if self._sounds.is_word(typed):
            return False
        return len(letters) != len(typed) or _has_neighbouring_key(letters, typed)


def _words(text: str) -> Words:
    """The words of `text` in small letters, without accents, and with digits spelt out."""
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(char for char in decomposed if not unicodedata.combining(char))
    plain = plain.replace("&", " and ").replace("’", "'")
    words = (_ORDINALS.get(word, word) for word in re.findall(r"[^\W_]+(?:'[^\W_]+)*", plain))
    return tuple(re.sub("[0-9]", lambda digit: _DIGITS[int(digit[0])], word) for word in words)


def _letters(words: Words) -> str:
    return "".join(words).replace("'", "")


def _consonant_sounds(word: str) -> str:
    """Metaphone would keep a first vowel, and take the `y` of `eye` for a consonant."""
    return metaphone(re.sub("^[aeiou]+", "a", word.replace("eye", "i")))


def _has_neighbouring_key(word: str, typed: str) -> bool:
    """Whether the only difference is one letter, replaced by a key that touches it."""
    wrong = [pair for pair in zip(word, typed, strict=False) if pair[0] != pair[1]]
    if len(word) != len(typed) or len(wrong) != 1 or not set(wrong[0]) <= _KEYS.keys():
        return False
    (row, place), (other_row, other_place) = (_KEYS[key] for key in wrong[0])
    return abs(row - other_row) <= 1 and abs(place - other_place) <= 1
