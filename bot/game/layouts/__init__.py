"""Lays a number of cards out on the table."""

from functools import lru_cache
from math import ceil, sqrt
from random import Random

from bot.game.labels import Label
from bot.game.layouts.spots import CARD_HEIGHT, CARD_WIDTH, Layout, Spot, Spread

__all__ = ["CARD_HEIGHT", "CARD_WIDTH", "Layout", "Spot", "Spread", "lay_out"]


def lay_out(layout: Layout, cards: int, drawing: str, rng: Random) -> Spread:
    """Spots for `cards` cards. `drawing` is a custom layout's rows of `#` and `.`."""
    return _rows(cards, {52: 13, 54: 9, 104: 13}.get(cards, ceil(sqrt(cards))))


@lru_cache(maxsize=64)
def _rows(cards: int, across: int) -> Spread:
    spots = tuple(
        Spot(
            Label(chr(65 + i // across), i % across + 1),
            60 + i % across * 110,
            80 + i // across * 150,
        )
        for i in range(cards)
    )
    return Spread(across * 110 + 10, ceil(cards / across) * 150 + 10, spots)
