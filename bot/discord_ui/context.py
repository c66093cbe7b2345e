"""One interaction: who asked, and the ways to answer. Every interaction gets an answer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code, is_refusal, log_lost_answer
from bot.discord_ui.fallback import with_fallback
from bot.discord_ui.message import Post
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.text.catalogue import Words, language_of
from bot.text.limits import MOST_CHARACTERS
from bot.text.names import readable_name

log = logging.getLogger(__name__)

T = TypeVar("T")
_Request = Callable[[], Awaitable[None]]

# Discord allows 3 s. Deferring only when slow keeps the usual answer to one request.
_DEFER_SECONDS = 2
_BRIEF_SECONDS = 6
_MOST_BYTES_IN_FIRST_ANSWER = 64 * 1024  # half a second at 1 Mbit/s
# The interaction cannot be answered any more, or the message has a bug that should be logged.
_NOT_EXPLAINED = (
    Code.UNKNOWN_WEBHOOK,
    Code.UNKNOWN_INTERACTION,
    Code.TOKEN_EXPIRED,
    Code.MALFORMED,
)

_deleting: set[asyncio.Task[None]] = set()  # asyncio keeps no reference to a task


class _Answer(Enum):
    """What an interaction's first answer has left on the screen."""

    DONE = auto()
    THINKING_IN_PRIVATE = auto()
    THINKING_IN_PUBLIC = auto()


_THINKING = {False: _Answer.THINKING_IN_PRIVATE, True: _Answer.THINKING_IN_PUBLIC}


class Context:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.user_id = interaction.user.id
        user = interaction.user
        self.person = Person(user.id, readable_name(user.display_name, user.name), user.name)
        self.words = Words(language_of(interaction.locale.value))  # for private replies
        self.warning = ""  # sent after the answer
        self.reply_id: int | None = None  # of the last new message that was sent in answer
        self.edited_at: datetime | None = None  # Discord's time of the last edit by the token
        self.on_refusal: Callable[[Context], None] | None = None  # called once it is explained
        self._follow_up: discord.WebhookMessage | None = None  # that one, unless it is the first
        message = interaction.message
        self._on_v2 = message is not None and message.flags.components_v2
        self._lock = asyncio.Lock()
        self._first: _Answer | None = None  # the first answer, once Discord has it
        self._unconfirmed: _Answer | None = None  # one that may have arrived

    @property
    def answered(self) -> bool:
        return self._first is not None

    @property
    def moderator(self) -> bool:
        return self.interaction.permissions.manage_messages

    @property
    def options(self) -> dict[str, Any]:
        """The options that were given to a command."""
        return dict(iter(self.interaction.namespace))

    @property
    def chosen(self) -> str:
        """What was picked from a menu."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    @property
    def fields(self) -> dict[str, str]:
        """What was written in a form, by each field's id."""
        return dict(_fields(self.interaction.data))

    def require_admin(self) -> None:
        """A server can show the admin commands to anyone, whatever their default."""
        if not self.interaction.permissions.manage_guild:
            raise Refused("not_admin")

    async def reply(
        self,
        post: Post | str,
        *,
        public: bool = False,
        brief: bool = False,
        needs_upload: bool = False,
    ) -> None:
        """Answers with a new message, which only the caller sees unless it is `public`.

        A `brief` one is soon deleted, because many of them would push the board off the screen.
        If Discord refuses its file, the text is sent alone, or `Refused` is raised for a message
        that `needs_upload`.
        """
        post = Post(post) if isinstance(post, str) else post

        async def without_upload(error: discord.HTTPException) -> Post:
            if needs_upload:
                raise _refusal_of(post, error) from error
            why = self.words.refusal(_refusal_of(post, error))
            return replace(post, text=f"{post.text[: MOST_CHARACTERS - len(why) - 1]}\n{why}")

        send = partial(self._send, public=public, brief=brief)
        async with self._responding():
            try:
                await with_fallback(self.interaction.client, send, post, without_upload)
            except discord.HTTPException as error:
                if not is_refusal(error) or error.code in _NOT_EXPLAINED:
                    raise
                log.warning("Discord refused an answer: %s", error)
                await self._send(Post(self.words.refusal(_refusal_of(post, error))), public=False)

    async def update(self, post: Post | str) -> bool:
        """Answers by replacing the message whose control was used. Returns whether that worked.

        After `reply`, it replaces that reply. If a private message is too old to be edited, a new
        one is sent.
        """
        post = Post(post) if isinstance(post, str) else post
        async with self._responding():
            await self._edit(post)
            return True
        return False

    async def show_board(self, post: Post, *, as_reply: bool = False) -> None:
        """As `update` or `reply`, but it raises every error, for a caller that can try again."""
        async with self._lock:
            await (self._send(post, public=False) if as_reply else self._edit(post))

    async def delete_reply(self, *, or_tapped: bool = False) -> None:
        """Deletes the last reply, or "thinking". With neither, it may delete the tapped message."""
        async with self._lock:
            if self.reply_id or self._first in _THINKING.values() or or_tapped:
                await _delete(self._deletion)

    async def show_form(self, modal: discord.ui.Modal) -> None:
        async with self._responding():
            if self.answered:
                raise Refused("busy")
            await self._answer(_Answer.DONE, self.interaction.response.send_modal(modal))

    async def defer(self, *, public: bool = False, thinking: bool = False) -> None:
        """Acknowledges the interaction, so that the reply can come later.

        For a control the user sees nothing, unless `thinking` is set.
        """
        if not self.answered:
            async with self._responding():
                await self._defer(public=public, thinking=thinking)

    async def _defer(self, *, public: bool = False, thinking: bool = False) -> None:
        if not self.answered:
            thinking = thinking or self.interaction.message is None
            request = self.interaction.response.defer(ephemeral=not public, thinking=thinking)
            await self._answer(_THINKING[public] if thinking else _Answer.DONE, request)

    async def _answer(self, kind: _Answer, request: Awaitable[T]) -> T | None:
        """Makes the first answer. Returns None if Discord already had one from an earlier try."""
        earlier, self._unconfirmed = self._unconfirmed, self._unconfirmed or kind
        try:
            result = await request
        except discord.HTTPException as error:
            if error.code != Code.ALREADY_ANSWERED:
                self._unconfirmed = earlier if is_refusal(error) else self._unconfirmed
                raise
            if earlier is None:
                log_lost_answer(error)
            self._first = earlier or kind
            return None
        self._first = kind
        return result

    async def _edit(self, post: Post) -> None:
        post, interaction = post.replacing(v2=self._on_v2), self.interaction
        if _is_slow(post):
            await self._defer()
        try:
            if self._follow_up:
                await post.edit(self._follow_up.edit)
            elif self.answered or not await self._answer(
                _Answer.DONE, post.edit(interaction.response.edit_message)
            ):
                self.edited_at = (await post.edit(interaction.edit_original_response)).edited_at
                self._first = _Answer.DONE
        except discord.HTTPException as error:
            message = interaction.message
            if not (error.code == Code.TOO_MANY_EDITS and message and message.flags.ephemeral):
                raise
            await self._send(post, public=False)

    async def _send(self, post: Post, *, public: bool, brief: bool = False) -> None:
        if _is_slow(post):
            await self._defer(public=public, thinking=True)
        send = partial(self.interaction.response.send_message, ephemeral=not public)
        # If this answer is lost but has arrived, it can be replaced as "thinking" can.
        if not self.answered and (sent := await self._answer(_THINKING[public], post.send(send))):
            self._first, self.reply_id = _Answer.DONE, sent.message_id
        elif self._first is _Answer.DONE:
            await self._send_follow_up(post, public=public)
        elif not await self._put_in_place_of_thinking(post, public=public):
            # A new message is possible only after "thinking" has been replaced.
            await self._replace_thinking(Post("…"))
            try:
                await self._send_follow_up(post, public=public)
            finally:
                await _delete(self.interaction.delete_original_response)
        self._on_v2 = post.v2
        if brief:  # `delete_after` would log a traceback for a dropped connection
            asyncio.get_running_loop().call_later(_BRIEF_SECONDS, _start_deleting, self._deletion)

    @property
    def _deletion(self) -> _Request:
        """The request that deletes the last reply."""
        last = self._follow_up
        return last.delete if last else self.interaction.delete_original_response

    async def _send_follow_up(self, post: Post, *, public: bool) -> None:
        send = partial(self.interaction.followup.send, ephemeral=not public, wait=True)
        self._follow_up = sent = await post.send(send)
        self.reply_id = sent.id

    async def _put_in_place_of_thinking(self, post: Post, *, public: bool) -> bool:
        """An edit cannot change who sees it or notify anyone, and may fail to add a gallery."""
        if self._first is not _THINKING[public] or post.pings:
            return False
        try:
            await self._replace_thinking(post)
        except discord.HTTPException as error:
            if error.status == 400 and post.v2 and post.upload:
                return False
            raise
        return True

    async def _replace_thinking(self, post: Post) -> None:
        """Tries twice, because "thinking" would stay for ever and an edit is safe to repeat."""
        try:
            sent = await post.edit(self.interaction.edit_original_response)
        except (aiohttp.ClientError, OSError):
            sent = await post.edit(self.interaction.edit_original_response)
        self._first, self.reply_id = _Answer.DONE, sent.id

    @asynccontextmanager
    async def _responding(self) -> AsyncIterator[None]:
        """Only logs an answer that is lost, because what was asked for is already done."""
        async with self._lock:
            try:
                yield
            except NETWORK_ERRORS as error:
                if isinstance(error, discord.HTTPException) and error.code == Code.MALFORMED:
                    raise  # the message itself is malformed, which is a bug
                log_lost_answer(error)


@asynccontextmanager
async def responding(
    interaction: discord.Interaction, *, public: bool = False, replies: bool = False
) -> AsyncIterator[Context]:
    """The one error handler: a refusal is explained, and a crash is reported and raised again.

    With `public`, everyone sees "thinking" while a slow answer is prepared. A control shows it
    only if it `replies`.
    """
    context = Context(interaction)
    deferring: list[asyncio.Task[None]] = []
    defer = partial(context.defer, public=public, thinking=replies)
    timer = asyncio.get_running_loop().call_later(
        _DEFER_SECONDS, lambda: deferring.append(asyncio.create_task(defer()))
    )
    try:
        yield context
    except Refused as refused:
        await context.reply(f"{context.words.refusal(refused)}\n{context.warning}".rstrip())
        if context.on_refusal and context.reply_id:
            context.on_refusal(context)
    except Exception:
        await context.reply(context.words("refused.crashed"))
        raise
    else:
        await (context.reply(context.warning) if context.warning else context.defer())
    finally:
        timer.cancel()
        for task in deferring:
            await task


def _start_deleting(request: _Request) -> None:
    task = asyncio.create_task(_delete(request))
    _deleting.add(task)
    task.add_done_callback(_deleting.discard)


async def _delete(request: _Request) -> None:
    with suppress(*NETWORK_ERRORS):
        await request()


def _is_slow(post: Post) -> bool:
    return post.upload is not None and len(post.upload.data) > _MOST_BYTES_IN_FIRST_ANSWER


def _refusal_of(post: Post, error: discord.HTTPException) -> Refused:
    if error.code == Code.UPLOADS_LIMITED:
        return Refused("uploads_limited")
    if post.upload:
        return Refused("file_rejected", code=error.code or error.status)
    return Refused("answer_rejected", code=error.code or error.status)


def _fields(node: Any) -> Iterator[tuple[str, str]]:
    if "value" in node:
        yield node["custom_id"], node["value"] or ""
    for child in [node["component"]] if "component" in node else node.get("components", ()):
        yield from _fields(child)
