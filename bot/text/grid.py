"""The table as text: each row's letter, and then the number of every card still face down."""

from itertools import groupby
from math import ceil

from bot.game.labels import Label
from bot.game.view import View

# Nine columns take 28 characters, and a narrow phone shows little more of a code block.
_MOST_A_LINE = 9


def text_grid(view: View) -> str:
    down, up = set(view.face_down), view.cards_up

    def cell(label: Label) -> str:
        return (str(label.column) if label in down else "*" if label in up else ".").rjust(2)

    lines = []
    for row, labels in groupby(view.spread.index, lambda label: label.row):
        cells = [cell(label) for label in labels]
        across = ceil(len(cells) / ceil(len(cells) / _MOST_A_LINE))
        for start in range(0, len(cells), across):
            lines.append(" ".join([" " if start else row, *cells[start : start + across]]))
    return "\n".join(["```", *lines, "```"])
