"""The keys of a picture or text board: a letter for each row, and a number for each column.

A key is never disabled for a gap, because the mover may have chosen another row than is shown.
"""

from discord import ButtonStyle

from bot.discord_ui.message import Control, button
from bot.game.view import View
from bot.store.tables import ChosenRow
from bot.text.limits import BUTTON_LINES, BUTTONS_ACROSS


def keys(
    table_id: int, view: View, chosen: ChosenRow | None, others: list[Control]
) -> list[Control]:
    """All the keys and then `others`. If they do not fit, the letters or else the numbers."""
    labels, idle = view.spread.index, view.mover is None
    letters = [
        button(
            row,
            "letter",
            table_id,
            row,
            style=ButtonStyle.success if chosen and chosen.row == row else ButtonStyle.primary,
            disabled=idle,
        )
        for row in dict.fromkeys(label.row for label in labels)
    ]
    numbers = [
        button(str(column), "number", table_id, column, disabled=idle)
        for column in range(1, max(label.column for label in labels) + 1)
    ]
    lines = _with_others(_lines(letters) + _lines(numbers), others)
    if len(lines) > BUTTON_LINES:
        if chosen and chosen.row and chosen.step == view.step:
            back = button(f"‹ {chosen.row}", "letter", table_id, "", style=ButtonStyle.success)
            lines = _lines([*numbers, back, *others])
        else:
            lines = _lines([*letters, *others])
    for index, line in enumerate(lines):
        for control in line:
            control.row = index
    return [control for line in lines for control in line]


def _lines(controls: list[Control]) -> list[list[Control]]:
    starts = range(0, len(controls), BUTTONS_ACROSS)
    return [controls[start : start + BUTTONS_ACROSS] for start in starts]


def _with_others(lines: list[list[Control]], others: list[Control]) -> list[list[Control]]:
    """Puts each in the lowest line that has room, because a new line pushes the board up."""
    for control in others:
        if line := next((each for each in reversed(lines) if len(each) < BUTTONS_ACROSS), None):
            line.append(control)
        else:
            lines.append([control])
    return lines
