"""The curves that the outermost cards of a shaped layout follow."""

from collections.abc import Callable
from math import cos, pi, radians, sin

Point = tuple[float, float]

# The right half of a shape, at any size, from the middle of its top (0) to that of its bottom (1).
Outline = Callable[[float], Point]

# Where a heart's round lobe begins and ends, clockwise from its top.
_LOBE = radians(-50), radians(138)

# The length of the straight line from the notch to the lobe, as a multiple of the lobe's radius.
# Without it, cards would fill the notch.
_STRAIGHT = 0.55

# These shapes are made narrower, because a phone limits a picture's width more than its height.
_HEART_WIDTH = 0.88
_DIAMOND_WIDTH = 0.85


def circle(along: float) -> Point:
    return sin(pi * along), -cos(pi * along)


def diamond(along: float) -> Point:
    y = 2 * along - 1
    return _DIAMOND_WIDTH * (1 - abs(y)), y


def heart(along: float) -> Point:
    """Straight up from the notch, round the lobe and straight down to the point."""
    begin, end = _LOBE
    half_width = _STRAIGHT * cos(begin) - sin(begin)
    descent = (half_width + sin(end)) / -cos(end)
    travelled = begin - _STRAIGHT + along * (_STRAIGHT + end - begin + descent)
    angle = min(max(travelled, begin), end)
    straight = travelled - angle
    x = half_width + sin(angle) + straight * cos(angle)
    return _HEART_WIDTH * x, straight * sin(angle) - cos(angle)
