"""How English words sound, according to the CMU Pronouncing Dictionary."""

import re
from collections.abc import Collection
from itertools import groupby, product

Sound = tuple[str, ...]  # phonemes, such as ("K", "AE", "T")

# Vowels that many speakers do not tell apart: the weak ones, and those of "cot" and "caught".
_SAME_VOWEL = {"IH0": "AH", "UH0": "AH", "AO0": "AA", "AO1": "AA", "AO2": "AA"}
# Words, and ways to say them, that the dictionary lacks. The first two are as in "rock 'n' roll".
_ALSO: dict[str, set[Sound]] = {
    "and": {("AH", "N")},
    "n": {("AH", "N")},
    "peasy": {("P", "IY", "Z", "IY")},
    "squeezy": {("S", "K", "W", "IY", "Z", "IY")},
    "thyme": {("T", "AY", "M")},
}


class Pronunciations:
    """The sounds of a few words, found in the text of the dictionary."""

    def __init__(self, dictionary: str, words: Collection[str]) -> None:
        self._sounds = {word: set(_ALSO.get(word, ())) for word in words}
        wanted = "|".join(map(re.escape, words))
        entry = re.compile(rf"\n({wanted})(?:\(\d\))? ([A-Z0-2 ]+)")
        for word, phonemes in entry.findall(dictionary):
            merged = phonemes.replace("IY1 R", "IH1 R")  # "tier" and "tear"
            sound = (_SAME_VOWEL.get(each, each.rstrip("012")) for each in merged.split())
            self._sounds[word].add(tuple(sound))

    def is_word(self, word: str) -> bool:
        return bool(self._sounds[word])

    def of(self, words: Collection[str]) -> set[Sound]:
        """Each way to say `words` without a pause. It is empty if one of them is not a word."""
        ways = product(*(self._sounds[word] for word in words))
        # A sound that ends one word and begins the next is said once.
        return {tuple(phoneme for phoneme, _ in groupby(sum(way, ()))) for way in ways}
