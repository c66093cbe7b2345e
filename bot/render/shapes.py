"""Outlines as lists of points, in table units about a centre, with y downwards."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, pi, radians, sin

from bot.game.cards import Suit
from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH

Point = tuple[float, float]
Outline = list[Point]

_CORNER = 11


def turned(point: Point, tilt: int) -> Point:
    """`point`, turned clockwise about the centre."""
    (x, y), cosine, sine = point, cos(radians(tilt)), sin(radians(tilt))
    return x * cosine - y * sine, x * sine + y * cosine


def moved(outline: Iterable[Point], by: Point = (0, 0), zoom: float = 1) -> Outline:
    return [(x * zoom + by[0], y * zoom + by[1]) for x, y in outline]


def card(tilt: int, grown: float = 0) -> Outline:
    """A card's edge, or a line that runs `grown` outside it."""
    across, down = CARD_WIDTH / 2 - _CORNER, CARD_HEIGHT / 2 - _CORNER
    corners = [(across, down), (-across, down), (-across, -down), (across, -down)]
    return [
        turned(point, tilt)
        for quarter, centre in enumerate(corners)
        for point in disc(_CORNER + grown, centre)[quarter * 12 : quarter * 12 + 13]
    ]


def disc(radius: float, centre: Point = (0, 0)) -> Outline:
    return moved(((cos(i * pi / 24), sin(i * pi / 24)) for i in range(49)), centre, radius)


def pip(suit: Suit) -> list[Outline]:
    """A suit's sign, 100 high. The club's leaves are far apart, so it is unlike a spade."""
    stem = _mirrored((0, 0), (2, 28), (6, 42), (21, 50), (14, 50), (7, 50), (0, 50))
    match suit:
        case Suit.DIAMONDS:
            return [_mirrored((0, -53), (12, -33), (27, -15), (44, 0), (27, 15), (12, 33), (0, 53))]
        case Suit.HEARTS:
            lobe = (0, -26), (8, -56), (51, -52), (51, -17)
            return [_mirrored(*lobe, (51, 10), (16, 26), (0, 50))]
        case Suit.SPADES:
            tip = (0, -52), (14, -28), (46, -14), (46, 10)
            return [_mirrored(*tip, (46, 36), (12, 40), (0, 14)), stem]
        case Suit.CLUBS:
            leaves = [disc(22.5, centre) for centre in ((0, -29), (-29, 11), (29, 11))]
            return [*leaves, disc(13), stem]


def core(suit: Suit) -> Outline:
    """The inside of a red suit's sign, which leaves a rim of even width."""
    if suit is Suit.DIAMONDS:
        return moved(pip(suit)[0], zoom=0.6)
    return _mirrored((0, -8), (10, -14), (10, -32), (24, -32), (46, -32), (46, -2), (0, 30))


def jesters_cap() -> list[Outline]:
    """Three points and a brim, 100 wide."""
    middle = (0, -48), (12, -36), (16, -20), (13, -4)
    side = (24, -34), (50, -26), (46, 8), (38, -10), (26, -2), (28, 30)
    hem = (18, 26), (10, 25), (0, 25)
    brim = (0, 30), (10, 30), (20, 31), (29, 35), (34, 38), (32, 48), (26, 46)
    return [_mirrored(*middle, *side, *hem), _mirrored(*brim, (18, 43), (10, 42), (0, 42))]


def jesters_bells() -> list[Outline]:
    return [disc(8, centre) for centre in ((0, -56), (-44, 17), (44, 17))]


def star() -> Outline:
    """Five points, 100 wide."""
    return [turned((0, -23 if point % 2 else -52), point * 36) for point in range(10)]


def tick() -> Outline:
    return [(-15, 2), (-10, -4), (-4, 2), (9, -12), (15, -6), (-4, 14)]


def cross() -> Outline:
    arm = [(-4, -4), (-4, -15), (4, -15)]
    return [turned(point, 45 + quarter * 90) for quarter in range(4) for point in arm]


def _mirrored(*path: Point) -> Outline:
    """A closed shape from its right half: a start, then three points for each Bézier curve."""
    half = [
        _bezier(path[start : start + 4], step / 16)
        for start in range(0, len(path) - 1, 3)
        for step in range(17)
    ]
    return half + [(-x, y) for x, y in reversed(half)]


def _bezier(points: tuple[Point, ...], along: float) -> Point:
    while len(points) > 1:
        points = tuple(
            (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along)
            for (x0, y0), (x1, y1) in pairwise(points)
        )
    return points[0]
