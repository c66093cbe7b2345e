"""Lays a number of cards out on the table."""

from functools import lru_cache
from random import Random

from bot.game.layouts import rows
from bot.game.layouts.bands import spread_of
from bot.game.layouts.spots import CARD_HEIGHT, CARD_WIDTH, Layout, Spot, Spread

__all__ = ["CARD_HEIGHT", "CARD_WIDTH", "Layout", "Spot", "Spread", "lay_out"]


def lay_out(layout: Layout, cards: int, drawing: str, rng: Random) -> Spread:
    """Spots for `cards` cards. `drawing` is a custom layout's rows of `#` and `.`."""
    return _fixed(layout, cards, drawing)


@lru_cache(maxsize=64)
def _fixed(layout: Layout, cards: int, drawing: str) -> Spread:
    if layout is Layout.CUSTOM:
        return spread_of(rows.drawn(drawing))
    return spread_of(rows.grid(cards) if layout is Layout.GRID else rows.compact(cards))
