"""Lays a number of cards out on the table."""

from functools import lru_cache
from random import Random

from bot.game.layouts import outlines, rows
from bot.game.layouts.bands import spread_of
from bot.game.layouts.screen import BUTTONS_ACROSS, widened
from bot.game.layouts.shapes import shaped
from bot.game.layouts.spaghetti import spaghetti
from bot.game.layouts.spots import CARD_HEIGHT, CARD_WIDTH, Layout, Spot, Spread

__all__ = ["CARD_HEIGHT", "CARD_WIDTH", "Layout", "Spot", "Spread", "lay_out", "lay_out_buttons"]

_OUTLINES = {
    Layout.CIRCLE: outlines.circle,
    Layout.HEART: outlines.heart,
    Layout.DIAMOND: outlines.diamond,
}


def lay_out(layout: Layout, cards: int, drawing: str, rng: Random) -> Spread:
    """Spots for `cards` cards. `drawing` is a custom layout's rows of `#` and `.`."""
    if layout is Layout.SPAGHETTI:
        return widened(spread_of(spaghetti(cards, rng)))
    return _fixed(layout, cards, drawing)


@lru_cache(maxsize=32)
def lay_out_buttons(cards: int, across: int = BUTTONS_ACROSS) -> Spread:
    """Spots for a board whose cards are buttons. Each row of spots is one row of buttons."""
    return spread_of(rows.buttons(cards, across))


@lru_cache(maxsize=64)
def _fixed(layout: Layout, cards: int, drawing: str) -> Spread:
    """Cached, so that tables with the same layout share one spread."""
    match layout:
        case Layout.GRID:
            return widened(spread_of(rows.grid(cards)))
        case Layout.COMPACT:
            return widened(spread_of(rows.compact(cards)))
        case Layout.CUSTOM:
            return spread_of(rows.drawn(drawing))
        case _:
            return spread_of(shaped(_OUTLINES[layout], cards))
