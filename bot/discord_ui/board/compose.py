"""Turns what a table has to show into a message."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from functools import partial
from random import Random

import discord

from bot.discord_ui.board.components import board_controls
from bot.discord_ui.board.lobby import lobby_post
from bot.discord_ui.message import Post, Upload
from bot.discord_ui.server_style import ServerStyle, ServerStyles
from bot.game.layouts import lay_out
from bot.game.lobby import Lobby
from bot.game.options import Board, Options
from bot.game.view import View
from bot.render.board import draw_board
from bot.store.tables import TableKey
from bot.tables.display import Frame, Summary
from bot.text.board import board_text
from bot.text.cards import alt_text
from bot.text.catalogue import Words
from bot.text.how_to_move import prompt

# Makes the message that replaces a board when its game ends, with or without a picture.
Summarise = Callable[[ServerStyle, TableKey, View, bool], Awaitable[Post]]


class NoPictures(StrEnum):
    """Why a board that should be a picture is shown as text."""

    PERMISSION = "permission"  # Attach Files
    # Without these, Discord takes Attach Files away too, but a board can still be edited.
    SEND_MESSAGES = "send_messages"
    SEND_MESSAGES_IN_THREADS = "send_messages_in_threads"
    UPLOADS_LIMITED = "uploads_limited"
    REFUSED = "refused"  # for example, by a content filter


class Composer:
    def __init__(self, client: discord.Client, styles: ServerStyles) -> None:
        self._client = client
        self._styles = styles
        # Its own threads, so that no chart or replay is ever ahead of a board in the queue.
        self._executor = ThreadPoolExecutor(2, "board")

    def warm_up(self) -> None:
        """Draws the classic board once, so that the first player does not wait for the cache."""
        classic = Options()
        spread = lay_out(classic.layout, classic.cards, classic.drawing, Random())
        self._executor.submit(draw_board, View.undealt(classic, spread))

    async def compose(
        self,
        key: TableKey,
        summarise: Summarise,
        frame: Frame,
        no_pictures: NoPictures | None,
        kept: Sequence[discord.Attachment] = (),
    ) -> Post:
        """With `kept`, the message already has its picture."""
        style, scene = await self._styles.of(key.guild_id), frame.scene
        board = (scene.view if isinstance(scene, Summary) else scene).options.board
        if isinstance(scene, Summary):
            chart = board is not Board.TEXT and not no_pictures
            return await summarise(style, key, scene.view, chart)
        drawn = board is Board.PICTURE and not no_pictures
        if isinstance(scene, Lobby):
            draw = partial(self._picture, style=style) if drawn else None
            notes = _why_text(style.words, board, no_pictures)
            return await lobby_post(style.words, key.id, scene, frame.deadline or 0, draw, notes)
        view = scene
        pinged = view.seats[view.mover].user_id if frame.ping and view.mover is not None else None
        return Post(
            self._text(style.words, key, view, frame, no_pictures, mention=bool(pinged)),
            board_controls(style.words, key.id, view, frame.row),
            await self._picture(view, style) if drawn and not kept else None,
            [pinged] if pinged else [],
            v2=board is Board.BUTTONS,
            kept=kept,
        )

    def _text(
        self,
        words: Words,
        key: TableKey,
        view: View,
        frame: Frame,
        no_pictures: NoPictures | None,
        *,
        mention: bool,
    ) -> str:
        notes = _why_text(words, view.options.board, no_pictures)
        as_text = bool(notes) or view.options.board is Board.TEXT
        if as_text:
            notes.append(words("board.text.key"))
        guild = self._client.get_guild(key.guild_id)
        channel = guild and guild.get_channel_or_thread(key.channel)
        how = prompt(
            words,
            view,
            typing=self._client.intents.message_content,
            slow_mode=bool(getattr(channel, "slowmode_delay", 0)),
        )
        return board_text(
            words,
            view,
            deadline=frame.deadline,
            as_text=as_text,
            footer=notes,
            prompt=how,
            problem=words.refusal(frame.problem) if frame.problem else "",
            mention=mention,
        )

    async def _picture(self, view: View, style: ServerStyle) -> Upload:
        loop = asyncio.get_running_loop()
        png = await loop.run_in_executor(self._executor, draw_board, view, style.theme)
        return Upload(png, "board.png", alt_text(style.words, view))


def _why_text(words: Words, board: Board, no_pictures: NoPictures | None) -> list[str]:
    return [words(f"board.text.{no_pictures}")] if board is Board.PICTURE and no_pictures else []
