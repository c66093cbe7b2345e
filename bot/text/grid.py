"""The table as text: each row's letter, and then the number of every card still face down."""

from itertools import groupby

from bot.game.labels import Label
from bot.game.view import View

# Thirteen places take 31 characters, which is as wide as a phone shows a code block.
_PLACES_A_LINE = 13


def text_grid(view: View) -> str:
    down, up = set(view.face_down), {turned.label for turned in view.face_up}

    def cell(label: Label) -> str:
        number = str(label.place)
        return number if label in down else ("*" if label in up else ".").rjust(len(number))

    lines = []
    for row, labels in groupby(view.spread.index, lambda label: label.row):
        cells = [cell(label) for label in labels]
        for start in range(0, len(cells), _PLACES_A_LINE):
            lines.append(" ".join([" " if start else row, *cells[start : start + _PLACES_A_LINE]]))
    return "\n".join(["```", *lines, "```"])
