"""The controls under a board."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle

from bot.discord_ui.message import Control, button, parse_control_id
from bot.game.view import Phase, View
from bot.text.catalogue import Words

# Each message of a table has one of these controls, whose first argument is the table's id.
_OF_A_TABLE = ("deal", "reopen", "flip", "more", "rematch", "replay")


def board_controls(words: Words, table_id: int, view: View) -> list[Control]:
    last_try = view.phase is Phase.LAST_TRIES
    idle = last_try or view.phase is Phase.OVER
    controls = [
        button(words("button.flip"), "flip", table_id, style=ButtonStyle.primary, disabled=idle)
    ]
    if view.puzzle:
        controls.append(
            button(
                words("button.solve"),
                "solve",
                table_id,
                style=ButtonStyle.success,
                disabled=not view.may_solve,
            )
        )
    if last_try:
        controls.append(button(words("button.pass"), "pass", table_id, view.turn))
    return [*controls, button(words("button.rules"), "rules", table_id)]


def board_of(message: discord.Message) -> int | None:
    """The id of the table whose lobby, board or summary this is."""
    named = (arguments for action, arguments in _controls(message) if action in _OF_A_TABLE)
    return next((int(arguments[0]) for arguments in named), None)


def _controls(message: discord.Message) -> Iterator[tuple[str, list[str]]]:
    for row in message.components:
        if isinstance(row, discord.ActionRow):
            yield from (parse_control_id(child.custom_id or "") for child in row.children)
