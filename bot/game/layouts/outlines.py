"""The curves that the outermost cards of a shaped layout follow."""

from collections.abc import Callable
from math import cos, pi, radians, sin

Point = tuple[float, float]

# The right half of a shape, at any size, from the middle of its top (0) to that of its bottom (1).
Outline = Callable[[float], Point]

# Where a heart's round lobe begins and ends, clockwise from its summit.
_LOBE = radians(-50), radians(138)

# The straight climb from the notch to the lobe, in radii. Without it cards close the notch up.
_CLIMB = 0.55

# A phone has more height to give than width.
_HEART_SLIMNESS = 0.88
_DIAMOND_SLIMNESS = 0.85


def circle(along: float) -> Point:
    return sin(pi * along), -cos(pi * along)


def diamond(along: float) -> Point:
    y = 2 * along - 1
    return _DIAMOND_SLIMNESS * (1 - abs(y)), y


def heart(along: float) -> Point:
    """Straight up from the notch, round the lobe and straight down to the point."""
    begin, end = _LOBE
    half_width = _CLIMB * cos(begin) - sin(begin)
    descent = (half_width + sin(end)) / -cos(end)
    travelled = begin - _CLIMB + along * (_CLIMB + end - begin + descent)
    angle = min(max(travelled, begin), end)
    straight = travelled - angle
    x = half_width + sin(angle) + straight * cos(angle)
    return _HEART_SLIMNESS * x, straight * sin(angle) - cos(angle)
