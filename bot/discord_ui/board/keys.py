"""The keys of a picture or text board: a letter for each row, and a number for each column.

A key is never disabled for a gap, because the mover may have chosen another row than is shown.
"""

import discord
from discord import ButtonStyle

from bot.discord_ui.message import Control, button, controls_on
from bot.game.layouts.screen import BUTTONS_ACROSS, MOST_KEY_ROWS
from bot.game.view import View
from bot.store.tables import ChosenRow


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
    if len(lines) > MOST_KEY_ROWS:
        lines = _lines([*letters, *numbers, *others])
    if len(lines) > MOST_KEY_ROWS:
        if chosen and chosen.row and chosen.step == view.step:
            lines = _lines([*_number_page(table_id, numbers, chosen, len(others)), *others])
        else:
            lines = _lines([*letters, *others])
    for index, line in enumerate(lines):
        for control in line:
            control.row = index
    return [control for line in lines for control in line]


def is_number_page(message: discord.Message) -> bool:
    """Whether a board shows the numbers in place of the letters."""
    return any(action == "letter" and not ids[1] for action, ids in controls_on(message))


def _number_page(
    table_id: int, numbers: list[Control], chosen: ChosenRow, others: int
) -> list[Control]:
    """The numbers and a key back to the letters. The longest rows have their last numbers apart."""
    back = button(f"‹ {chosen.row}", "letter", table_id, "", style=ButtonStyle.success)
    room = MOST_KEY_ROWS * BUTTONS_ACROSS - others - 1
    numbers = numbers[chosen.first_column - 1 :]
    if len(numbers) > room:
        numbers[room - 1 :] = [button(f"{room} ›", "letter", table_id, chosen.row, room)]
    return [*numbers, back]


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
