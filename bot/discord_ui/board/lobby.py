"""A lobby's message and its controls."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random

import discord
from discord import ButtonStyle

from bot.discord_ui.message import Control, Post, Upload, button, menu
from bot.game.dealing import spread_for
from bot.game.layouts import Layout
from bot.game.lobby import Closing, Lobby
from bot.game.options import Board, Mode
from bot.game.presets import PRESETS
from bot.game.view import View
from bot.text.catalogue import Words
from bot.text.grid import text_grid
from bot.text.limits import MOST_CHARACTERS
from bot.text.lobby import lobby_text
from bot.text.options import quote_options


async def lobby_post(
    words: Words,
    table_id: int,
    lobby: Lobby,
    closes_at: float,
    draw: Callable[[View], Awaitable[Upload]] | None,
    notes: list[str],
) -> Post:
    """Without `draw`, the table is shown as text."""
    if lobby.closed:
        return _closed_post(words, table_id, lobby)
    text = "\n".join([lobby_text(words, lobby, closes_at), *(f"-# {note}" for note in notes)])
    controls = lobby_controls(words, table_id, lobby)
    if lobby.needs_drawing or lobby.options.board is Board.BUTTONS:
        return Post(text, controls)
    # Seeded, so that a scattered table does not change whenever someone joins.
    spread = await asyncio.to_thread(spread_for, lobby.options, Random(table_id))
    view = View.undealt(lobby.options, spread)
    if draw:
        return Post(text, controls, await draw(view))
    with_grid = f"{text}\n{text_grid(view)}"
    return Post(with_grid if len(with_grid) <= MOST_CHARACTERS else text, controls)


def lobby_controls(words: Words, table_id: int, lobby: Lobby) -> list[Control]:
    presets = [
        discord.SelectOption(
            label=words(f"preset.{name}"), value=name, description=words(f"preset.{name}.about")
        )
        for name in PRESETS
    ]
    # The id holds the new number of computers, so a double click adds or removes only one.
    computers = lobby.options.computers
    fewer = button(words("button.remove_computer"), "computer", table_id, computers - 1, row=1)
    return [
        button(words("button.join"), "join", table_id, style=ButtonStyle.primary, row=0),
        button(words("button.leave"), "leave", table_id, row=0),
        button(words("button.deal"), "deal", table_id, style=ButtonStyle.success, row=0),
        button(words("button.options"), "options", table_id, row=0),
        button(words("button.add_computer"), "computer", table_id, computers + 1, row=1),
        *([fewer] if computers else []),
        *_layout_buttons(words, table_id, lobby),
        menu(words("lobby.presets"), presets, "preset", table_id, row=2),
    ]


def _layout_buttons(words: Words, table_id: int, lobby: Lobby) -> list[Control]:
    """A button board has one layout, and the show cannot have a drawn one."""
    options = lobby.options
    if options.board is Board.BUTTONS:
        return []
    other = Layout.GRID if options.layout is Layout.COMPACT else Layout.COMPACT
    switch = button(words(f"button.{other}"), "layout", table_id, other, row=1)
    if options.mode is Mode.SHOW:
        return [switch]
    style = ButtonStyle.primary if lobby.needs_drawing else ButtonStyle.secondary
    return [switch, button(words("button.draw"), "draw", table_id, style=style, row=1)]


def _closed_post(words: Words, table_id: int, lobby: Lobby) -> Post:
    text = words(f"lobby.closed.{lobby.closed}")
    if lobby.closed is not Closing.LAPSED:
        return Post(text)
    # The table's row is about to be deleted, so `Reopen` reads the options from this text.
    options = quote_options(replace(lobby.options, thread=False).non_defaults())
    reopen = button(words("button.reopen"), "reopen", table_id, style=ButtonStyle.primary)
    return Post(f"{text}\n{options}".rstrip(), [reopen])
