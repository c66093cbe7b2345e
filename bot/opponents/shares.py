"""Shares: the pairs that each player can still expect, in order of play, the mover first."""

from collections.abc import Iterable
from operator import mul
from typing import NamedTuple

Shares = tuple[float, ...]


class Table(NamedTuple):
    """The options that decide who moves next."""

    players: int
    one_flip: bool

    def taking(self, later: Shares) -> Shares:
        """The shares if the mover takes a pair. `later` are the shares of the next position."""
        if self.one_flip:
            later = passing(later)
        return (later[0] + 1, *later[1:])


def passing(later: Shares) -> Shares:
    """The shares if the next player gets the turn. `later` starts with that player."""
    return later[-1:] + later[:-1]


def expected(cases: Iterable[tuple[float, Shares]]) -> Shares:
    chances, shares = zip(*cases, strict=True)
    return tuple([sum(map(mul, chances, seat)) for seat in zip(*shares, strict=True)])
