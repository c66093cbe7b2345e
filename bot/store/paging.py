"""Divides a long list into pages."""

from math import ceil
from typing import NamedTuple, Self

PAGE_SIZE = 10


class Paging(NamedTuple):
    """One page of a list. Even an empty list has a page."""

    number: int  # from 1
    pages: int
    size: int = PAGE_SIZE

    @classmethod
    def nearest(cls, wanted: int, lines: int, size: int = PAGE_SIZE) -> Self:
        """Page `wanted` of a list of so many `lines`, or the nearest page that exists."""
        pages = max(1, ceil(lines / size))
        return cls(min(max(wanted, 1), pages), pages, size)

    @property
    def skipped(self) -> int:
        """How many lines are on earlier pages."""
        return (self.number - 1) * self.size

    @property
    def lines(self) -> slice:
        return slice(self.skipped, self.skipped + self.size)


def page_with(index: int) -> int:
    """The number of the page that has the line at `index`, which counts from 0."""
    return index // PAGE_SIZE + 1
