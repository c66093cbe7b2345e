"""A server's own packs: its emoji, its lists of words and its pictures."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Self

from bot.game.cards import PICTURES, Emoji, OwnPicture, Picture, Side
from bot.game.word_labels import cards_across
from bot.game.word_pairs import History, practice_rank

FEWEST_PAIRS = 4
MOST_PAIRS_DEALT = 12  # a button board has 24 cards
WORD_PAIRS_DEALT = 6  # unless another number is asked for
PICTURE_PAIRS_DEALT = 12  # with more, a phone shows a photograph too small
PICTURE_PAIRS_ON_BUTTONS = 9  # with more, the buttons and the picture above them fill the screen
LONGEST_NAME = 32

_PICTURES_ACROSS = 3  # with four, a button has no room for a name such as "picture 12"

Paired = Side | Emoji | Picture | OwnPicture
Pair = tuple[Paired, Paired]


class ServerPack(str):
    """The name of a server's own pack. Its cards are looked up for each deal."""

    __slots__ = ()


class PicturePack(ServerPack):
    """The name of a pack of a server's own pictures."""

    __slots__ = ()


EMOJI = ServerPack("emoji")


def normal_name(text: str) -> str:
    """The one spelling of a pack's name: `Spanish  Verbs` is `spanish-verbs`."""
    return "-".join(unicodedata.normalize("NFKC", text).lower().split())


def is_valid_name(name: str) -> bool:
    """Whether `name` is safe in a button's id, between backticks and in a spreadsheet."""
    letters = re.sub(r"[-_]", "", name)
    return (
        len(name) <= LONGEST_NAME
        and name[:1].isalnum()
        and all(unicodedata.category(char)[0] in "LMN" for char in letters)
    )


@dataclass(frozen=True)
class OwnPairs:
    """The pairs of a server's own pack. No deal has the same text in two different pairs."""

    pairs: tuple[Pair, ...]
    history: History | None = None  # of the member who practises with them

    @classmethod
    def of_words(cls, words: Iterable[Iterable[str]]) -> Self:
        numbered = enumerate(words)
        return cls(tuple((Side(n, front), Side(n, back)) for n, (front, back) in numbered))

    @classmethod
    def of_emoji(cls, emoji: Iterable[Emoji]) -> Self:
        return cls(tuple((each, each) for each in emoji))

    @classmethod
    def of_pictures(cls, pictures: Iterable[tuple[str, str]]) -> Self:
        """Each picture is a name and a digest."""
        cards = (OwnPicture(digest, name) for name, digest in pictures)
        return cls(tuple((card, card) for card in cards))

    @property
    def are_pictures(self) -> bool:
        return any(isinstance(card, OwnPicture) for card, _ in self.pairs[:1])

    @property
    def most_dealt(self) -> int:
        """The most pairs that `choose` can always give."""
        return len(self._least_shared(len(PICTURES) if self.are_pictures else MOST_PAIRS_DEALT))

    @cached_property
    def across(self) -> int:
        """How many of its cards fit in a row of buttons."""
        if self.are_pictures:
            return _PICTURES_ACROSS
        return cards_across(card for pair in self.pairs for card in pair if isinstance(card, Side))

    def choose(self, pairs: int, rng: Random) -> list[Paired]:
        """The cards of `pairs` pairs, which must not be more than `most_dealt`."""
        ordered = rng.sample(self.pairs, len(self.pairs))
        if history := self.history:
            ordered.sort(key=lambda pair: practice_rank(_sides(pair), history))
        chosen = _without_shared_text(ordered, pairs)
        if len(chosen) < pairs:
            chosen = self._least_shared(pairs)
        return [card for pair in chosen for card in pair]

    def rounds(self, sizes: Iterable[int], rng: Random) -> Iterator["OwnPairs"]:
        """So many pairs for each round. None comes again until the others have been used."""
        waiting = rng.sample(self.pairs, len(self.pairs))
        for size in sizes:
            chosen = _without_shared_text(waiting, size)
            chosen = chosen if len(chosen) == size else self._least_shared(size)
            yield OwnPairs(tuple(chosen))
            used = set(chosen)
            waiting.sort(key=used.__contains__)

    def _least_shared(self, most: int) -> list[Pair]:
        """Starts with the pairs whose texts are rarest, because they exclude the fewest others."""
        if len(in_order := _without_shared_text(self.pairs, most)) == most:
            return in_order  # as for nearly every list, so a long one need not be sorted
        uses = Counter(text for pair in self.pairs for text in _texts(pair))
        ordered = sorted(self.pairs, key=lambda pair: sorted(uses[text] for text in _texts(pair)))
        return _without_shared_text(ordered, most)


def _without_shared_text(pairs: Iterable[Pair], most: int) -> list[Pair]:
    chosen: list[Pair] = []
    used: set[str] = set()
    for pair in pairs:
        if len(chosen) == most:
            break
        if used.isdisjoint(texts := _texts(pair)):
            chosen.append(pair)
            used |= texts
    return chosen


def _texts(pair: Pair) -> set[str]:
    return {text.casefold() for text in _sides(pair)}


def _sides(pair: Pair) -> list[str]:
    """An emoji counts by its name, which is what its card shows if the emoji is deleted."""
    return [card.text if isinstance(card, Side) else card.name for card in pair]
