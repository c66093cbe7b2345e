"""Sends a message without the emoji or the file that Discord does not take."""

import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord
from discord import ui

from bot.discord_ui.connection.errors import Code, is_refusal
from bot.discord_ui.message import Control, Post
from bot.game.cards import Side
from bot.game.word_labels import label_of, padded
from bot.text.names import literal

log = logging.getLogger(__name__)

T = TypeVar("T")
# Gives the message to send after this refusal of its file.
WithoutUpload = Callable[[discord.HTTPException], Awaitable[Post]]

_EMOJI = re.compile(r"<a?:(\w+):(\d+)>")
_NOT_ABOUT_THE_FILE = (Code.NO_ACCESS, Code.THREAD_LOCKED, Code.ALREADY_ANSWERED)


async def with_fallback(
    client: discord.Client,
    request: Callable[[Post], Awaitable[T]],
    post: Post,
    without_upload: WithoutUpload | None = None,
) -> T:
    """Makes the request, and makes it again with less if Discord refuses it."""

    def is_usable(emoji_id: int) -> bool:
        return (emoji := client.get_emoji(emoji_id)) is not None and emoji.is_usable()

    post = _with_emoji_names(post, is_usable)
    while True:
        try:
            return await request(post)
        except discord.HTTPException as error:
            named = _with_emoji_names(post, lambda _: False)
            if error.code == Code.MALFORMED and named is not post:  # one has just been deleted
                post = named
            elif post.upload and _may_be_about_the_file(error):
                log.warning("Discord refused a message that has a file: %s", error)
                post = replace(await without_upload(error) if without_upload else post, upload=None)
            else:
                raise


def _may_be_about_the_file(error: discord.HTTPException) -> bool:
    about_access = error.status in (401, 404) or error.code in _NOT_ABOUT_THE_FILE
    return is_refusal(error) and not about_access


def _with_emoji_names(post: Post, keep: Callable[[int], bool]) -> Post:
    """Discord refuses a whole message for one card with an emoji that the bot may not use."""
    rows = post.rows
    lost = {
        each: each.emoji
        for row in rows
        for each in row
        if isinstance(each, ui.Button) and each.emoji and each.emoji.id and not keep(each.emoji.id)
    }
    if not lost:
        return post

    def named(control: Control) -> Control:
        if not (isinstance(control, ui.Button) and (emoji := lost.get(control))):
            return control
        label = padded(label_of(Side(0, emoji.name), len(rows[0])), len(rows[0]))
        return ui.Button(label=label, style=control.style, custom_id=control.custom_id)

    text = _EMOJI.sub(lambda each: each[0] if keep(int(each[2])) else literal(each[1]), post.text)
    return replace(post, text=text, controls=[tuple(map(named, row)) for row in rows])
