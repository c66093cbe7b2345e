"""A lobby's message and its controls."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random

import discord
from discord import ButtonStyle

from bot.discord_ui.message import Control, Post, Upload, button, menu
from bot.game.dealing import spread_for
from bot.game.lobby import Closing, Lobby
from bot.game.options import Board
from bot.game.presets import PRESETS, preset_with, usual_minutes
from bot.game.view import View
from bot.text.cards import text_grid
from bot.text.catalogue import Words
from bot.text.figures import small
from bot.text.limits import MOST_CHARACTERS
from bot.text.options import quote_options
from bot.text.rules import lobby_text


async def lobby_post(
    words: Words,
    table_id: int,
    lobby: Lobby,
    closes_at: float,
    draw: Callable[[View], Awaitable[Upload | None]] | None,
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
    if picture := draw and await draw(view):
        return Post(text, controls, picture)
    with_grid = f"{text}\n{text_grid(view)}"
    return Post(with_grid if len(with_grid) <= MOST_CHARACTERS else text, controls)


def lobby_controls(words: Words, table_id: int, lobby: Lobby) -> list[Control]:
    """Two buttons a row, because four would wrap on a phone in most languages."""
    draw = button(words("button.draw"), "draw", table_id, style=ButtonStyle.primary, row=2)
    return [
        button(words("button.join"), "join", table_id, style=ButtonStyle.primary, row=0),
        button(words("button.leave"), "leave", table_id, row=0),
        button(words("button.deal"), "deal", table_id, style=ButtonStyle.success, row=1),
        button(words("button.options"), "options", table_id, row=1),
        *([draw] if lobby.needs_drawing else []),
        menu(words("lobby.presets"), _presets(words, lobby), "preset", table_id, row=3),
    ]


def _presets(words: Words, lobby: Lobby) -> list[discord.SelectOption]:
    chosen, choices = lobby.preset, lobby.choices
    return [
        discord.SelectOption(
            label=words(
                "preset.with_time",
                preset=words(f"preset.{name}"),
                minutes=usual_minutes(preset_with(name, choices)),
            ),
            value=name,
            description=words(f"preset.{name}.about"),
            default=name == chosen,
        )
        for name in PRESETS
    ]


def _closed_post(words: Words, table_id: int, lobby: Lobby) -> Post:
    text = words(f"lobby.closed.{lobby.closed}")
    if lobby.closed is not Closing.LAPSED:
        return Post(text)
    # The table's row is about to be deleted, so `Reopen` reads the options from this text.
    options = quote_options(replace(lobby.options, thread=False).non_defaults())
    reopen = button(words("button.reopen"), "reopen", table_id, style=ButtonStyle.primary)
    return Post(f"{text}\n{small(options)}" if options else text, [reopen])
