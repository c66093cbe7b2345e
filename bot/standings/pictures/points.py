"""A chart of every seat's points, turn by turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bot.standings.pictures.plot import BADGE, FAINT, PAPER, WIDTH, Plot, Point


class Key(NamedTuple):
    """What marks a seat's line. A message shows it as the emoji and the letter."""

    letter: str
    emoji: str
    colour: str
    square: bool = False


# Blue and orange come first because nearly everyone can tell them apart. Letters are used because
# a number would look like a rank.
KEYS = (
    Key("A", "🔵", "#55acee"),
    Key("B", "🟠", "#f4900c"),
    Key("C", "⚪", "#e6e7e8"),
    Key("D", "🟣", "#b592e6"),
    Key("E", "🟢", "#78c159"),
    Key("F", "🔴", "#f2566a"),
    Key("G", "🟡", "#fdd858"),
    Key("H", "🟤", "#c1795a"),
    Key("I", "🟦", "#55acee", square=True),
    Key("J", "🟧", "#f4900c", square=True),
    Key("K", "⬜", "#e6e7e8", square=True),
    Key("L", "🟪", "#b592e6", square=True),
)

_BADGE_SPACING = 2 * BADGE + 3


@dataclass(frozen=True, slots=True)
class PointsHistory:
    """`points` has a row for the start and for each turn. `deals` are the turns that end rounds."""

    points: Sequence[tuple[int, ...]]
    deals: Sequence[int] = ()

    @property
    def lead_changes(self) -> int:
        leaders = [row.index(max(row)) for row in self.points if row.count(max(row)) == 1]
        return sum(before != after for before, after in pairwise(leaders))


def draw_points(history: PointsHistory, par: float | None = None) -> bytes:
    """`par` marks the turn by which perfect memory would have finished."""
    finals, turns = history.points[-1], len(history.points) - 1
    height = max(420, len(finals) * _BADGE_SPACING + 50)
    box = (78, 36, WIDTH - 130, height - 66)
    plot = Plot(height, box, (0, max(turns, par or 1)), (0, max(*finals, 1)))
    plot.axes()
    for turn in history.deals:
        plot.upright(turn)
    if par:
        plot.upright(par, KEYS[1].colour)

    order = sorted(range(len(finals)), key=lambda seat: (-finals[seat], seat))
    levels = _spaced([plot.at(0, finals[seat])[1] for seat in order], height - BADGE - 14)
    width = 6 if len(finals) <= 4 else 4
    # The lines of seats with equal points would overlap, so each is shifted by under half a point.
    shift_range = min(width * len(finals), 24, (plot.at(0, 0)[1] - plot.at(0, 1)[1]) / 2)
    for seat, level in reversed(list(zip(order, levels, strict=True))):  # the winner on top
        key = KEYS[seat]
        shift = shift_range * ((order.index(seat) + 0.5) / len(finals) - 0.5)
        line = [(x, y + shift) for x, y in _corners(plot, [row[seat] for row in history.points])]
        badge = (line[-1][0] + 56, level)
        plot.line([line[-1], (badge[0] - BADGE, level)], key.colour, 1.5)
        plot.line(line, key.colour, width)
        for point in line[1:-1] if key.square and len(line) < 40 else ():
            plot.dot(point, 5, key.colour, square=True)
        plot.dot(line[-1], width, key.colour, square=key.square)
        plot.dot(badge, BADGE, key.colour, square=key.square)
        plot.text(badge, key.letter if len(finals) > 1 else str(finals[seat]), 26, PAPER)
        if len(finals) > 1:
            plot.text((badge[0] + BADGE + 6, level), str(finals[seat]), 24, FAINT, "lm")
    return plot.png()


def _corners(plot: Plot, points: list[int]) -> list[Point]:
    """The points at which the line bends, and its two ends."""
    last = len(points) - 1
    return [
        plot.at(turn, now)
        for turn, now in enumerate(points)
        if turn in (0, last) or now - points[turn - 1] != points[turn + 1] - now
    ]


def _spaced(levels: list[float], lowest: float) -> list[float]:
    """Moves badges apart, keeping their order."""
    spaced: list[float] = []
    for nth, level in enumerate(levels):
        below_last = spaced[-1] + _BADGE_SPACING if spaced else level
        spaced.append(
            min(max(level, below_last), lowest - (len(levels) - 1 - nth) * _BADGE_SPACING)
        )
    return spaced
