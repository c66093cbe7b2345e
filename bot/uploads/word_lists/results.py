"""What reading a list gives: its pairs or a refusal, and the other ways to read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.game.refusal import Refused
from bot.game.word_pairs import Pairs


class Skip(StrEnum):
    """Why a line gave no pair."""

    HEADER = "header"
    ONE_SIDE = "one_side"
    EXTRA_SIDES = "extra_sides"
    REPEATED = "repeated"
    TOO_LONG = "too_long"
    UNREADABLE = "unreadable"


class Alternative(NamedTuple):
    """A separator, encoding, sheet or column to choose, and some of the text that it gives."""

    name: str
    example: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WordList:
    pairs: Pairs = ()
    skipped: dict[Skip, list[int]] = field(default_factory=dict)  # line numbers
    separators: tuple[Alternative, ...] = ()  # every one that splits some lines
    encodings: tuple[Alternative, ...] = ()  # the one used comes first; none if it is certain
    sheets: tuple[Alternative, ...] = ()  # of a workbook; the one read comes first

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except RefusedList as refused:
            refused.read = self
            raise


class RefusedList(Refused):
    """A refusal that also shows how the list was `read`, and any columns to choose from."""

    read = WordList()
    columns: tuple[Alternative, ...] = ()
