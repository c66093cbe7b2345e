"""What can be wrong with a line of a list, or with all of it."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from bot.game.refusal import Refused


class Skip(StrEnum):
    """Why a line gave no pair."""

    HEADER = "header"
    ONE_SIDE = "one_side"
    EXTRA_SIDES = "extra_sides"
    REPEATED = "repeated"
    TOO_LONG = "too_long"
    UNREADABLE = "unreadable"


class Alternative(NamedTuple):
    """A separator or an encoding that the user may choose, and some text as it reads it."""

    name: str
    example: tuple[str, ...]


class Column(NamedTuple):
    number: int  # counted from 1, as `front` and `back` are
    examples: tuple[str, ...]


class RefusedList(Refused):
    """A refusal that also shows what there is to choose from, or the lines that were skipped."""

    columns: tuple[Column, ...] = ()
    separators: tuple[Alternative, ...] = ()
    encodings: tuple[Alternative, ...] = ()
    skipped: Mapping[Skip, list[int]] = MappingProxyType({})
