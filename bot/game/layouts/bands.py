"""Makes a spread from positions: sizes the table, and labels each horizontal band as a row."""

from collections.abc import Iterable
from functools import cache
from math import ceil, cos, radians, sin
from string import ascii_uppercase
from typing import NamedTuple

from bot.game.labels import Label
from bot.game.layouts.spots import CARD_HEIGHT, CARD_WIDTH, Spot, Spread

# Every unit of gutter or margin makes the cards smaller on a phone.
GUTTER = 6
MARGIN = 10
ACROSS = CARD_WIDTH + GUTTER
DOWN = CARD_HEIGHT + GUTTER

# Less than a card's height, so that one horizontal line crosses every card of a band. Players can
# then follow a letter across the table.
BAND = 130


class Position(NamedTuple):
    """A card's centre, from any origin, and its clockwise tilt in degrees."""

    x: int
    y: int
    tilt: int = 0


def spread_of(positions: Iterable[Position]) -> Spread:
    """The smallest table that holds cards at `positions`."""
    cards = sorted(positions, key=lambda card: card.y)
    left = min(x - _extent(tilt)[0] for x, _, tilt in cards) - MARGIN
    right = max(x + _extent(tilt)[0] for x, _, tilt in cards) + MARGIN
    top = min(y - _extent(tilt)[1] for _, y, tilt in cards) - MARGIN
    bottom = max(y + _extent(tilt)[1] for _, y, tilt in cards) + MARGIN
    spots = tuple(
        Spot(Label(ascii_uppercase[row], column), x - left, y - top, tilt)
        for row, band in enumerate(_bands(cards))
        for column, (x, y, tilt) in enumerate(sorted(band), 1)
    )
    return Spread(right - left, bottom - top, spots)


def _bands(from_the_top: list[Position]) -> list[list[Position]]:
    bands: list[list[Position]] = []
    for card in from_the_top:
        if not bands or card.y - bands[-1][0].y > BAND:
            bands.append([])
        bands[-1].append(card)
    if len(bands) > 1:
        bands[-2:] = _divide_again(*bands[-2:])
    return bands


def _divide_again(upper: list[Position], lower: list[Position]) -> list[list[Position]]:
    """Divides the last two bands at the widest gap, so a circle's lowest card is not alone."""
    cards = upper + lower
    cuts = (cut for cut in range(1, len(upper) + 1) if cards[-1].y - cards[cut].y <= BAND)
    cut = max(cuts, key=lambda cut: cards[cut].y - cards[cut - 1].y)
    return [cards[:cut], cards[cut:]]


@cache
def _extent(tilt: int) -> tuple[int, int]:
    """How far a card extends from its centre, sideways and up or down."""
    cosine, sine = cos(radians(tilt)), abs(sin(radians(tilt)))
    return (
        ceil((CARD_WIDTH * cosine + CARD_HEIGHT * sine) / 2),
        ceil((CARD_HEIGHT * cosine + CARD_WIDTH * sine) / 2),
    )
