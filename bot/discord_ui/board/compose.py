"""Turns what a table has to show into a message."""

from collections.abc import Awaitable, Callable, Sequence
from enum import StrEnum
from functools import partial

import discord

from bot.discord_ui.board.components import board_controls
from bot.discord_ui.board.lobby import lobby_post
from bot.discord_ui.board.pictures import board_picture
from bot.discord_ui.message import Post
from bot.discord_ui.server_style import ServerStyle, ServerStyles
from bot.game.lobby import Lobby
from bot.game.options import Board
from bot.game.view import View
from bot.store.database import Database
from bot.store.tables import TableKey
from bot.tables.display import Frame, Summary
from bot.text.board import board_text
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
    def __init__(self, client: discord.Client, db: Database, styles: ServerStyles) -> None:
        self._client = client
        self._db = db
        self._styles = styles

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
        draw = partial(board_picture, self._db, key.guild_id, style.words, style.theme)
        if isinstance(scene, Lobby):
            notes = _why_text(style.words, board, no_pictures)
            return await lobby_post(
                style.words,
                key.id,
                scene,
                frame.deadline or 0,
                None if no_pictures else draw,
                notes,
            )
        view = scene
        if board is Board.BUTTONS:  # a V2 message shows only a file that comes with it
            kept = ()
        pinged = view.seats[view.mover].user_id if frame.ping and view.mover is not None else None
        return Post(
            self._text(style.words, key, view, frame, no_pictures, mention=bool(pinged)),
            board_controls(style.words, key.id, view, frame.row),
            None if no_pictures or kept else await draw(view),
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


def _why_text(words: Words, board: Board, no_pictures: NoPictures | None) -> list[str]:
    return [words(f"board.text.{no_pictures}")] if board is Board.PICTURE and no_pictures else []
