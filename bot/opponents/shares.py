"""The pairs that each player can still expect, in order of play from the one to move."""

from collections.abc import Iterable
from operator import mul
from typing import NamedTuple

Shares = tuple[float, ...]


class Table(NamedTuple):
    """All that decides who moves next."""

    players: int
    one_flip: bool

    def taking(self, later: Shares) -> Shares:
        """The shares if the mover takes a pair, given those of the position that is left."""
        if self.one_flip:
            later = passing(later)
        return (later[0] + 1, *later[1:])


def passing(later: Shares) -> Shares:
    """The shares if the turn passes: the mover becomes the last in line."""
    return later[-1:] + later[:-1]


def expected(cases: Iterable[tuple[float, Shares]]) -> Shares:
    chances, shares = zip(*cases, strict=True)
    return tuple([sum(map(mul, chances, seat)) for seat in zip(*shares, strict=True)])
