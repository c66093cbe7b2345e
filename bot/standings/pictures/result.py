"""The picture of a finished game: its winner, above a chart of everyone's points."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import NamedTuple

from PIL import Image

from bot.render.fonts import font
from bot.render.themes import Ink
from bot.standings.pictures.lettering import HALF_A_CAPITAL, fitted, fitted_names, font_for
from bot.standings.pictures.stage import BRONZE, CARDS_WIDTH, GOLD, INKS, SILVER, Stage, png

Point = tuple[float, float]

# At twice the picture's size. A phone shows about a fifth of this, so no text is below 56.
_WIDTH, _LEAST_HEIGHT = 1800, 1280
_HEADER, _MARGIN, _PADDING = 620, 40, 44
_FOOTER = 92  # below the chart, for its caption
_TAG_HEIGHTS = (76, 108)  # the least and the most
_TAG_GAP = 8
_LONGEST_NAME = 500
_TITLE_SIZES = (216, 128, 92, 88)

_PANEL, _UNDER_WINNER = "#0a2e20", "#2c4a25"
_AXIS, _ROUND, _FAINT = "#1b4a36", "#5c8572", "#a9c9b9"
_MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}
# All are light enough for dark text. Names tell the lines apart, so grey loses nothing.
_COLOURS = ("#6cb8f5", "#f58a9b", "#8fd67a", "#c3a6f0", "#5fd4c8", "#f2a7e0", "#b9c46a")


class Line(NamedTuple):
    """One seat. `points` has a number for the start and for each turn."""

    name: str
    points: Sequence[int]
    medal: int | None = None  # the place that it stands for


class Par(NamedTuple):
    """The turn by which perfect memory would have finished."""

    turn: float
    label: str


@dataclass(frozen=True, slots=True)
class ResultPicture:
    """`title` has the winners' names or a lone player's, or else says that nobody won."""

    title: Sequence[str]
    score: str
    lines: Sequence[Line]  # best first
    caption: str  # of the chart
    date: str
    seed: int
    deals: Sequence[int] = ()  # the turns after which a new round began
    par: Par | None = None

    @property
    def lead_changes(self) -> int:
        turns = zip(*(line.points for line in self.lines), strict=True)
        leaders = [row.index(max(row)) for row in turns if row.count(max(row)) == 1]
        return sum(before != after for before, after in pairwise(leaders))


def draw_result(result: ResultPicture) -> bytes:
    return png(paint_result(result))


def paint_result(result: ResultPicture, shape: float | None = None) -> Image.Image:
    """With `shape`, the picture is widened or heightened to that width for each unit of height."""
    tags = len(result.lines) * (_TAG_HEIGHTS[0] + _TAG_GAP)
    width, height = _WIDTH, max(_LEAST_HEIGHT, _HEADER + tags + 2 * _MARGIN)
    if shape:
        width, height = max(width, round(height * shape)), max(height, round(width / shape))
    stage = Stage((width, height), result.seed)
    _draw_header(stage, result)
    _Chart(stage, result).draw()
    return stage.picture()


def _draw_header(stage: Stage, result: ResultPicture) -> None:
    """The cards and the text beside them are centred together."""
    won, room = result.lines[0].medal == 1, stage.width - CARDS_WIDTH - 220
    title = _on_two_lines(result.title[0], room) if len(result.title) == 1 else result.title
    size = _TITLE_SIZES[min(len(title), 3) - 1]
    score, score_face = fitted(result.score, room - 100, 84, 68)
    half_plate = score_face.getlength(score) / 2 + 50
    widths = (font_for(text, size).getlength(text) for text in title)
    text_width = min(room, max(2 * half_plate, *widths))
    left = (stage.width - CARDS_WIDTH - 70 - text_width) / 2
    cards, centre = round(left + CARDS_WIDTH / 2), round(stage.width - left - text_width / 2)

    stage.rays(cards, _HEADER - 210)
    if won:
        stage.confetti(46, lowest=_HEADER)
    stage.sign(result.date)
    stage.cards(cards, _HEADER - (14 if won else 90), crowned=won)
    middle = _HEADER - 100  # of the plate with the score
    stage.names(title, centre, middle - 72, room, _TITLE_SIZES)
    plate = (centre - half_plate, middle - 58, centre + half_plate, middle + 58)
    stage.pen.rounded_rectangle(plate, 58, GOLD if won else SILVER)
    at = (centre, middle + HALF_A_CAPITAL * score_face.size)
    stage.pen.text(at, score, INKS[Ink.SHADOW], score_face, "ms")


def _on_two_lines(name: str, room: int) -> list[str]:
    """Breaks a name that would be small on one line, at the space nearest to its middle."""
    spaces = [index for index, character in enumerate(name) if character == " "]
    if not spaces or font_for(name, _TITLE_SIZES[1]).getlength(name) <= room:
        return [name]
    middle = min(spaces, key=lambda index: abs(index - len(name) / 2))
    return [name[:middle], name[middle + 1 :]]


def _colours(lines: Sequence[Line]) -> list[str]:
    """No two neighbours are alike, so of those who share a medal only one has its colour."""
    medals, others = dict(_MEDALS), cycle(_COLOURS)
    return [medals.pop(line.medal or 0, "") or next(others) for line in lines]


class _Chart:
    """Each line ends at a tag with its player's name and points."""

    def __init__(self, stage: Stage, result: ResultPicture) -> None:
        self._stage, self._result, lines = stage, result, result.lines
        self._panel = (_MARGIN, _HEADER, stage.width - _MARGIN, stage.height - _MARGIN)
        room = (self._panel[3] - _HEADER - _MARGIN) // len(lines) - _TAG_GAP
        self._tag_height = min(room, _TAG_HEIGHTS[1])
        size = self._tag_height * 3 // 16 * 4
        self._names = fitted_names([line.name for line in lines], _LONGEST_NAME, size, 56)
        self._digits = font(size)
        self._most = max(1, *(line.points[-1] for line in lines))
        self._turns = max(len(lines[0].points) - 1, result.par.turn if result.par else 1)

        names = max(face.getlength(name) for name, face in self._names)
        self._tag_right = self._panel[2] - 24
        self._tag_left = self._tag_right - names - self._digits.getlength(str(self._most)) - 96
        self._left = _MARGIN + _PADDING
        self._right = self._tag_left - (60 if len(lines) <= 3 else 130)
        self._top = _HEADER + 24 + self._tag_height / 2
        self._bottom = self._panel[3] - _FOOTER - 20

    def draw(self) -> None:
        lines = self._result.lines
        self._stage.pen.rounded_rectangle(self._panel, 44, _PANEL)
        paths = [self._path(nth) for nth in range(len(lines))]
        if lines[0].medal == 1:
            floor = [(paths[0][-1][0], self._bottom), (self._left, self._bottom)]
            self._stage.pen.polygon([*paths[0], *floor], _UNDER_WINNER)
        self._draw_axes()
        levels, colours = self._levels(), _colours(lines)
        for nth in reversed(range(len(lines))):  # the winner on top
            colour = colours[nth]
            width = 18 if lines[nth].medal == 1 else 12 if len(lines) <= 6 else 8
            x, y = paths[nth][-1]
            self._stage.pen.line([(x, y), (self._tag_left + 12, levels[nth])], colour, 5)
            self._stage.pen.line(paths[nth], _PANEL, width + 6, "curve")
            self._stage.pen.line(paths[nth], colour, width, "curve")
            self._stage.pen.circle((x, y), width, colour)
            self._draw_tag(nth, levels[nth], colour)

    def _at(self, turn: float, points: float) -> Point:
        return (
            self._left + (self._right - self._left) * turn / self._turns,
            self._bottom - (self._bottom - self._top) * points / self._most,
        )

    def _path(self, nth: int) -> list[Point]:
        """The two ends of a line, and the points at which it bends."""
        points, count = self._result.lines[nth].points, len(self._result.lines)
        # Lines with equal points would hide each other, so each moves by less than half a point.
        shift = min(12 * count, 44, (self._bottom - self._top) / self._most / 2)
        shift *= (nth + 0.5) / count - 0.5
        corners = (
            self._at(turn, now)
            for turn, now in enumerate(points)
            if turn in (0, len(points) - 1) or now - points[turn - 1] != points[turn + 1] - now
        )
        return [(x, y + shift) for x, y in corners]

    def _draw_axes(self) -> None:
        self._stage.pen.line([(self._left, self._bottom), (self._right, self._bottom)], _AXIS, 4)
        for turn in self._result.deals:
            self._draw_dashes(turn, _ROUND)
        room, baseline = self._right - self._left, self._panel[3] - 26
        if par := self._result.par:
            x = self._draw_dashes(par.turn, _FAINT)
            text, face = fitted(par.label, room, 56, 48)
            right = min(
                max(x + face.getlength(text) / 2, self._left + face.getlength(text)),
                self._tag_right,
            )
            self._stage.pen.text((right, baseline), text, _FAINT, face, "rs")
        else:
            text, face = fitted(self._result.caption, room, 56, 48)
            self._stage.pen.text((self._left, baseline), text, _FAINT, face, "ls")

    def _draw_dashes(self, turn: float, colour: str) -> float:
        """An upright line. Returns how far across it is."""
        x, _ = self._at(turn, 0)
        for y in range(round(self._bottom), round(self._top), -32):
            self._stage.pen.line([(x, y), (x, y - 16)], colour, 6)
        return x

    def _levels(self) -> dict[int, float]:
        """The height of each tag: that of its line's end, unless another tag is in the way."""
        ends = [self._at(0, line.points[-1])[1] for line in self._result.lines]
        spacing, lowest = self._tag_height + _TAG_GAP, self._panel[3] - 22 - self._tag_height / 2
        levels, level = {}, 0.0
        for above, nth in enumerate(sorted(range(len(ends)), key=ends.__getitem__)):
            level = min(max(ends[nth], level + spacing), lowest - (len(ends) - 1 - above) * spacing)
            levels[nth] = level
        return levels

    def _draw_tag(self, nth: int, level: float, colour: str) -> None:
        half, dark = self._tag_height / 2, INKS[Ink.SHADOW]
        box = (self._tag_left, level - half, self._tag_right, level + half)
        self._stage.pen.rounded_rectangle(box, 26, colour)
        (name, face), points = self._names[nth], str(self._result.lines[nth].points[-1])
        baseline = level + HALF_A_CAPITAL * self._digits.size
        self._stage.pen.text(
            (self._tag_left + 26, level + HALF_A_CAPITAL * face.size), name, dark, face, "ls"
        )
        self._stage.pen.text((self._tag_right - 26, baseline), points, dark, self._digits, "rs")
