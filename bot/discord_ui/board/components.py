"""The controls under a board, and how to recognise a table's message by their ids."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle

from bot.discord_ui.board.card_buttons import card_buttons
from bot.discord_ui.board.keys import keys
from bot.discord_ui.message import Control, button, parse_control_id
from bot.game.options import Board
from bot.game.view import Phase, View
from bot.store.tables import ChosenRow
from bot.text.catalogue import Words

# Each message of a table has one of these controls, whose first argument is the table's id.
_OF_A_TABLE = ("deal", "reopen", "more", "rematch", "replay", "game_standings")


def board_controls(
    words: Words, table_id: int, view: View, row: ChosenRow | None = None
) -> list[Control]:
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
        return [solve, button(words("button.pass"), "pass", table_id, view.turn), more]
    return keys(table_id, view, row, [solve, more])


def board_of(message: discord.Message) -> int | None:
    """The id of the table whose lobby, board or summary this is."""
    named = (arguments for action, arguments in _controls(message) if action in _OF_A_TABLE)
    return next((int(arguments[0]) for arguments in named), None)


def is_open_table(message: discord.Message) -> bool:
    """Whether this is a lobby or a board that can still be played, and not a table's end."""
    return any(action in ("deal", "more") for action, _ in _controls(message))


def shown_step(message: discord.Message, action: str = "more") -> int:
    """The step that a board shows: the last argument of its control for `action`."""
    return next((int(arguments[-1]) for each, arguments in _controls(message) if each == action), 0)


def _controls(message: discord.Message) -> Iterator[tuple[str, list[str]]]:
    """The action and arguments of each control, from the last to the first."""
    for row in reversed(message.components):
        if isinstance(row, discord.ActionRow):
            yield from (parse_control_id(each.custom_id or "") for each in reversed(row.children))
