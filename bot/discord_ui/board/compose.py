"""Turns what a table has to show into a message."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from functools import partial
from random import Random

import discord

from bot.discord_ui.board.components import board_controls
from bot.discord_ui.board.lobby import lobby_post
from bot.discord_ui.board.summary import summary
from bot.discord_ui.message import Post, Upload
from bot.discord_ui.server_style import ServerStyle, ServerStyles
from bot.game.layouts import lay_out
from bot.game.lobby import Lobby
from bot.game.options import Board, Options
from bot.game.view import View
from bot.render.board import draw_board
from bot.store.database import Database
from bot.store.tables import TableKey
from bot.tables.display import Scene, Summary
from bot.text.board import board_text, next_steps
from bot.text.cards import alt_text


class NoPictures(StrEnum):
    """Why a board that should be a picture is shown as text."""

    PERMISSION = "permission"
    UPLOADS_LIMITED = "uploads_limited"
    REFUSED = "refused"  # by a content filter, say


class Composer:
    def __init__(self, client: discord.Client, db: Database, styles: ServerStyles) -> None:
        self._client = client
        self._db = db
        self._styles = styles
        # Its own threads, so that no chart or replay is ever ahead of a board in the queue.
        self._executor = ThreadPoolExecutor(2, "board")

    def warm_up(self) -> None:
        """Draws the classic table's backs, for which its first player would otherwise wait."""
        classic = Options()
        spread = lay_out(classic.layout, classic.cards, classic.drawing, Random())
        self._executor.submit(draw_board, View.undealt(classic, spread))

    async def compose(
        self, key: TableKey, scene: Scene, deadline: float | None, no_pictures: NoPictures | None
    ) -> Post:
        style = await self._styles.of(key.guild_id)
        words = style.words
        options = (scene.view if isinstance(scene, Summary) else scene).options
        wanted = options.board is Board.PICTURE
        pictures = wanted and not no_pictures
        notes = [words(f"board.text.{no_pictures}")] if wanted and no_pictures else []

        if isinstance(scene, Summary):
            return await summary(
                self._db, style, key.guild_id, key.id, scene.view, pictures=pictures
            )
        if isinstance(scene, Lobby):
            draw = partial(self._picture, style=style) if pictures else None
            return await lobby_post(words, key.id, scene, deadline or 0, draw, notes)
        if not pictures:
            notes.append(words("board.text.key"))
        notes += next_steps(words, scene, typing=self._client.intents.message_content)
        return Post(
            board_text(words, scene, deadline=deadline, as_text=not pictures, footer=notes),
            board_controls(words, key.id, scene),
            await self._picture(scene, style) if pictures else None,
        )

    async def _picture(self, view: View, style: ServerStyle) -> Upload:
        loop = asyncio.get_running_loop()
        png = await loop.run_in_executor(self._executor, draw_board, view, style.theme)
        return Upload(png, "board.png", alt_text(style.words, view))
