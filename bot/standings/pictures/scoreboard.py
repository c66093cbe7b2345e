"""The names and points above a replay, in the palette of the boards."""

from collections.abc import Sequence
from math import ceil

from PIL import Image, ImageDraw

from bot.game.view import View
from bot.render.fonts import font
from bot.render.palette import ramp
from bot.render.themes import Ink
from bot.standings.pictures.lettering import HALF_A_CAPITAL, fitted_names

_MOST_ACROSS = 3
_WIDTHS_OF_A_LETTER = 26  # so that a letter is 13 pixels high on a phone


class Scoreboard:
    """A box for each seat. That of the player whose cards are up is lit."""

    def __init__(self, names: Sequence[str], width: int) -> None:
        self._across = ceil(len(names) / ceil(len(names) / _MOST_ACROSS))
        self._size = size = width // _WIDTHS_OF_A_LETTER
        self._box = (width // self._across, size * 8 // 5)
        room = self._box[0] - 3 * size
        self._names = fitted_names(names, room, size, size * 4 // 5)
        self._boxes: dict[int, tuple[tuple[int, bool], Image.Image]] = {}  # the latest of each seat
        self.height = ceil(len(names) / self._across) * self._box[1]

    def paint(self, canvas: Image.Image, view: View) -> None:
        lit = view.news.seat if view.news.event.turns_a_card else view.mover
        for index, seat in enumerate(view.seats):
            state = (seat.points, index == lit)
            if index not in self._boxes or self._boxes[index][0] != state:
                self._boxes[index] = state, self._draw_box(index, *state)
            row, column = divmod(index, self._across)
            canvas.paste(self._boxes[index][1], (column * self._box[0], row * self._box[1]))

    def _draw_box(self, index: int, points: int, lit: bool) -> Image.Image:
        (width, height), size, (name, face) = self._box, self._size, self._names[index]
        grey = Image.new("L", self._box)
        pen, ink, gap = ImageDraw.Draw(grey), 0 if lit else 255, size // 8
        if lit:
            pen.rounded_rectangle((gap, gap, width - gap - 1, height - gap - 1), size // 3, 255)
        left = (width - face.getlength(name) - 1.75 * size) / 2
        baseline = height / 2 + HALF_A_CAPITAL * size
        pen.text((left, baseline), name, ink, face, "ls")
        pen.text((width - left - 0.6 * size, baseline), str(points), ink, font(size), "ms")
        shades = ramp(Ink.SHADOW, Ink.OPEN if lit else Ink.PAPER)
        return grey.point([shades[level * len(shades) // 256] for level in range(256)])
