"""Coordinates such as `B7`."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, Self


class Label(NamedTuple):
    """A row's letter, from the top, and a column in that row, counted from 1 at the left."""

    row: str
    column: int

    def __str__(self) -> str:
        return f"{self.row}{self.column}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """The inverse of `str`. What people type is read by `bot.game.typed`."""
        return cls(text[0], int(text[1:]))


def spans(labels: Iterable[Label]) -> list[str]:
    """Labels in order, with neighbours joined: `A1-A13`, `B1`, `B3-B4`."""
    runs = groupby(enumerate(sorted(labels)), lambda item: (item[1].row, item[1].column - item[0]))
    grouped = ([label for _, label in run] for _, run in runs)
    return [str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in grouped]
