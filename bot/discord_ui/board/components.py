"""The controls under a board, and how to recognise a table's message by their ids."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.discord_ui.board.card_buttons import card_buttons
from bot.discord_ui.board.keys import keys
from bot.discord_ui.message import Control, Row, button, control_id, controls_on
from bot.game.options import Board
from bot.game.view import Phase, View
from bot.store.tables import ChosenRow
from bot.text.catalogue import Words

# Each message of a table has one of these controls, whose first argument is the table's id.
_OF_A_TABLE = ("deal", "reopen", "more", "rematch", "replay", "game_details", "game_standings")


def board_controls(
    words: Words, table_id: int, view: View, row: ChosenRow | None = None
) -> Sequence[Control | Row]:
    # Discord refuses a tap on an id that an edit has just removed. So only `More`, which is seldom
    # tapped, has the step in its id, and the ids of cards and keys never change.
    more = button(words("button.more"), "more", table_id, view.step)
    if view.options.board is Board.BUTTONS:
        return card_buttons(view, more, "card", table_id)
    if view.puzzle is None:
        return keys(table_id, view, row, [more])
    solve = button(
        words("button.solve"),
        "solve",
        table_id,
        style=ButtonStyle.success,
        disabled=not view.may_solve,
    )
    if view.phase is Phase.LAST_TRIES:  # no card is left
        # It may lie where the last key was, so it waits until the last pair has come down.
        waits = bool(view.turns_up)
        give_up = button(words("button.pass"), "pass", table_id, view.turn, disabled=waits)
        return [solve, give_up, more]
    return keys(table_id, view, row, [solve, more])


def ids_naming(table_id: int) -> list[str]:
    """Each message of this table has a control whose id begins with one of these."""
    return [control_id(action, table_id) for action in _OF_A_TABLE]


def board_of(message: discord.Message) -> int | None:
    """The id of the table whose lobby, board or summary this is."""
    return next((int(ids[0]) for each, ids in controls_on(message) if each in _OF_A_TABLE), None)


def is_open_table(message: discord.Message) -> bool:
    """Whether this is a lobby or a board that can still be played, and not a table's end."""
    return any(action in ("deal", "more") for action, _ in controls_on(message))


def shown_step(message: discord.Message, action: str = "more") -> int:
    """The step that a board shows: the last argument of its control for `action`."""
    return next(
        (int(arguments[-1]) for each, arguments in controls_on(message) if each == action), 0
    )
