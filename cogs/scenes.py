"""Turns what a table has to show into a message."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from random import Random

import discord
from discord import ButtonStyle

from bot.game.layouts import Layout, lay_out
from bot.game.lobby import Lobby
from bot.game.options import Board
from bot.game.presets import PRESETS
from bot.game.view import Phase, View
from bot.render.board import draw_board
from bot.store.database import Database
from bot.store.tables import Place
from bot.tables.stage import Scene, Summary
from bot.text.board import board_text
from bot.text.cards import alt_text
from bot.text.catalogue import Words
from bot.text.grid import text_grid
from bot.text.limits import MOST_CHARACTERS
from bot.text.lobby import lobby_text
from cogs.manners import Manner, Manners
from cogs.posts import Control, Post, Upload, button, menu
from cogs.standings.summary import summary


class NoPictures(StrEnum):
    """Why a board that should be a picture is text."""

    PERMISSION = "permission"
    UPLOADS_LIMITED = "uploads_limited"
    REFUSED = "refused"  # by a content filter, say


def ways_to_flip(words: Words, client: discord.Client, view: View | None = None) -> str:
    """Names only the ways that work, with labels that are on this table as examples."""
    down = view.face_down if view and len(view.face_down) > 1 else ("B7", "C2")
    return words(
        "flip.how" if client.intents.message_content else "flip.how_without_intent",
        first=str(down[0]).lower(),
        second=str(down[-1]).lower(),
    )


class Composer:
    def __init__(self, client: discord.Client, db: Database, manners: Manners) -> None:
        self._client = client
        self._db = db
        self._manners = manners
        # Its own threads, so that no chart or replay is ever ahead of a board in the queue.
        self._easel = ThreadPoolExecutor(2, "board")

    async def compose(
        self, place: Place, scene: Scene, deadline: float | None, no_pictures: NoPictures | None
    ) -> Post:
        manner = await self._manners.of(place.guild_id)
        words = manner.words
        options = (scene.view if isinstance(scene, Summary) else scene).options
        wanted = options.board is Board.PICTURE
        pictures = wanted and not no_pictures
        notes = [words(f"board.text.{no_pictures}")] if wanted and no_pictures else []

        if isinstance(scene, Summary):
            return await summary(
                self._db, manner, place.guild_id, place.id, scene.view, pictures=pictures
            )
        if isinstance(scene, Lobby):
            return await self._lobby(place, scene, deadline or 0, manner, pictures, notes)
        if not pictures:
            notes.append(words("board.text.key"))
        notes.append(ways_to_flip(words, self._client, scene))
        return Post(
            board_text(words, scene, deadline=deadline, as_text=not pictures, footer=notes),
            _board_controls(words, place.id, scene),
            await self._picture(scene, manner) if pictures else None,
        )

    async def _lobby(
        self,
        place: Place,
        lobby: Lobby,
        closes_at: float,
        manner: Manner,
        pictures: bool,
        notes: list[str],
    ) -> Post:
        words, options = manner.words, lobby.options
        if lobby.closed:
            return Post(words(f"lobby.closed.{lobby.closed}"))
        text = "\n".join([lobby_text(words, lobby, closes_at), *(f"-# {note}" for note in notes)])
        controls = _lobby_controls(words, place.id, lobby)
        if lobby.needs_drawing:
            return Post(text, controls)
        # Seeded, so that a scattered table does not shift whenever someone joins.
        spread = await asyncio.to_thread(
            lay_out, options.layout, options.cards, options.drawing, Random(place.id)
        )
        view = View.undealt(options, spread)
        if pictures:
            return Post(text, controls, await self._picture(view, manner))
        with_grid = f"{text}\n{text_grid(view)}"
        return Post(with_grid if len(with_grid) <= MOST_CHARACTERS else text, controls)

    async def _picture(self, view: View, manner: Manner) -> Upload:
        loop = asyncio.get_running_loop()
        png = await loop.run_in_executor(self._easel, draw_board, view, manner.theme)
        return Upload(png, "board.png", alt_text(manner.words, view))


def _board_controls(words: Words, table_id: int, view: View) -> list[Control]:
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


def _lobby_controls(words: Words, table_id: int, lobby: Lobby) -> list[Control]:
    layout = lobby.options.layout
    other = Layout.GRID if layout is Layout.COMPACT else Layout.COMPACT
    presets = [
        discord.SelectOption(
            label=words(f"preset.{name}"), value=name, description=words(f"preset.{name}.about")
        )
        for name in PRESETS
    ]
    # The count in its id makes the second half of a double click stale.
    computers = lobby.options.computers
    controls = [
        button(words("button.join"), "join", table_id, style=ButtonStyle.primary, row=0),
        button(words("button.leave"), "leave", table_id, row=0),
        button(words("button.deal"), "deal", table_id, style=ButtonStyle.success, row=0),
        button(words("button.add_computer"), "computer", table_id, computers, row=1),
        button(words(f"button.{other}"), "layout", table_id, other, row=1),
        button(words("button.options"), "options", table_id, row=1),
        menu(words("lobby.presets"), presets, "preset", table_id, row=2),
    ]
    if layout is Layout.CUSTOM:
        controls.append(button(words("button.draw"), "draw", table_id, row=0))
    return controls
