"""The controls under a lobby and under a board."""

import discord
from discord import ButtonStyle

from bot.discord_ui.message import Control, button, menu
from bot.game.layouts import Layout
from bot.game.lobby import Lobby
from bot.game.presets import PRESETS
from bot.game.view import Phase, View
from bot.text.catalogue import Words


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


def lobby_controls(words: Words, table_id: int, lobby: Lobby) -> list[Control]:
    layout = lobby.options.layout
    other = Layout.GRID if layout is Layout.COMPACT else Layout.COMPACT
    presets = [
        discord.SelectOption(
            label=words(f"preset.{name}"), value=name, description=words(f"preset.{name}.about")
        )
        for name in PRESETS
    ]
    # With the count to reach in its id, a double click adds or removes only one.
    computers = lobby.options.computers
    fewer = button(words("button.remove_computer"), "computer", table_id, computers - 1, row=1)
    controls = [
        button(words("button.join"), "join", table_id, style=ButtonStyle.primary, row=0),
        button(words("button.leave"), "leave", table_id, row=0),
        button(words("button.deal"), "deal", table_id, style=ButtonStyle.success, row=0),
        button(words("button.add_computer"), "computer", table_id, computers + 1, row=1),
        *([fewer] if computers else []),
        button(words(f"button.{other}"), "layout", table_id, other, row=1),
        button(words("button.options"), "options", table_id, row=1),
        menu(words("lobby.presets"), presets, "preset", table_id, row=2),
    ]
    if layout is Layout.CUSTOM:
        style = ButtonStyle.primary if lobby.needs_drawing else ButtonStyle.secondary
        controls.append(button(words("button.draw"), "draw", table_id, style=style, row=0))
    return controls
