"""Turns what a table has to show into a message."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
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
from bot.text.catalogue import Words
from bot.text.how_to_move import prompt
from bot.text.table_text import board_text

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


@dataclass(frozen=True, slots=True)
class Composer:
    client: discord.Client
    db: Database
    styles: ServerStyles
    key: TableKey
    summarise: Summarise

    async def compose(
        self, frame: Frame, no_pictures: NoPictures | None, kept: Sequence[discord.Attachment] = ()
    ) -> Post:
        """With `kept`, the message already has its picture."""
        key, scene = self.key, frame.scene
        style = await self.styles.of(key.guild_id)
        board = (scene.view if isinstance(scene, Summary) else scene).options.board
        if isinstance(scene, Summary):
            chart = board is not Board.TEXT and not no_pictures
            return await self.summarise(style, key, scene.view, chart)
        words = style.words
        draw = partial(board_picture, self.db, key.guild_id, words, style.theme)
        why_text = no_pictures if board is Board.PICTURE else None
        notes = [words(f"board.text.{why_text}")] if why_text else []
        if isinstance(scene, Lobby):
            closes_at, preview = frame.deadline or 0, None if no_pictures else draw
            return await lobby_post(words, key.id, scene, closes_at, preview, notes)
        if board is Board.BUTTONS:  # a V2 message shows only a file that comes with it
            kept = ()
        mover = scene.mover
        pinged = scene.seats[mover].user_id if frame.ping and mover is not None else None
        return Post(
            self._text(words, scene, frame._replace(ping=bool(pinged)), notes),
            board_controls(words, key.id, scene, frame.row),
            None if no_pictures or kept else await draw(scene),
            [pinged] if pinged else [],
            v2=board is Board.BUTTONS,
            kept=kept,
        )

    def _text(self, words: Words, view: View, frame: Frame, notes: list[str]) -> str:
        """`notes` say why a board that should be a picture is text."""
        as_text = bool(notes) or view.options.board is Board.TEXT
        if as_text:
            notes.append(words("board.text.key"))
        guild = self.client.get_guild(self.key.guild_id)
        channel = guild and guild.get_channel_or_thread(self.key.channel)
        how = prompt(
            words,
            view,
            typing=self.client.intents.message_content,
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
            mention=frame.ping,
        )
