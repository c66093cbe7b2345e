"""One interaction: who asked, and the ways to answer. Every interaction gets an answer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code, is_refusal, log_lost_answer
from bot.discord_ui.message import Post
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.text.catalogue import Words, language_of
from bot.text.limits import MOST_CHARACTERS
from bot.text.names import readable_name

log = logging.getLogger(__name__)

# Discord allows 3 s. Deferring only when slow keeps the usual answer to one request.
_DEFER_SECONDS = 2
_BRIEF_SECONDS = 6
# The interaction cannot be answered any more, or the message has a bug that should be logged.
_NOT_EXPLAINED = (
    Code.UNKNOWN_WEBHOOK,
    Code.UNKNOWN_INTERACTION,
    Code.ALREADY_ANSWERED,
    Code.TOKEN_EXPIRED,
    Code.MALFORMED,
)

_deleting: set[asyncio.Task[None]] = set()  # asyncio keeps no reference to a task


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
        self.on_refusal: Callable[[Context], None] | None = None  # called once it is explained
        self._follow_up: discord.WebhookMessage | None = None  # that one, unless it is the first
        message = interaction.message
        self._on_v2 = message is not None and message.flags.components_v2
        # `interaction.response` would make a cycle, which waits for the garbage collector.
        self._response = discord.InteractionResponse(interaction)
        self._lock = asyncio.Lock()
        self._thinking_in_public: bool | None = None  # None unless "thinking" is shown

    @property
    def answered(self) -> bool:
        return self._response.is_done()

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
        async with self._responding():
            try:
                await self._send(post, public=public, brief=brief)
            except discord.HTTPException as error:
                if not is_refusal(error) or error.code in _NOT_EXPLAINED:
                    raise
                log.warning("Discord refused an answer: %s", error)
                refusal = _refusal_of(post, error)
                if needs_upload:
                    raise refusal from error
                why = self.words.refusal(refusal)
                if post.upload:
                    text = f"{post.text[: MOST_CHARACTERS - len(why) - 1]}\n{why}"
                    await self._send(replace(post, text=text, upload=None), public=public)
                else:
                    await self._send(Post(why), public=False)

    async def update(self, post: Post | str) -> bool:
        """Answers by replacing the message whose control was used. Returns whether that worked.

        After `reply`, it replaces that reply. If a private message is too old to be edited, a new
        one is sent.
        """
        post = Post(post) if isinstance(post, str) else post
        if self._on_v2 and not post.v2:  # a V2 message must stay one
            post = replace(post, v2=True)
        async with self._responding() as response:
            try:
                if self._follow_up:
                    await self._follow_up.edit(**post.as_edit())
                elif response.is_done():
                    await self.interaction.edit_original_response(**post.as_edit())
                    self._thinking_in_public = None
                else:
                    await response.edit_message(**post.as_edit())
            except discord.HTTPException as error:
                message = self.interaction.message
                if not (error.code == Code.TOO_MANY_EDITS and message and message.flags.ephemeral):
                    raise
                await self._send(post, public=False)
            return True
        return False

    async def delete_reply(self, *, or_tapped: bool = False) -> None:
        """Deletes the last reply, or "thinking". With neither, it may delete the tapped message."""
        async with self._lock:
            with suppress(*NETWORK_ERRORS):
                if self._follow_up:
                    await self._follow_up.delete()
                elif self.reply_id or self._thinking_in_public is not None or or_tapped:
                    await self.interaction.delete_original_response()

    async def show_form(self, modal: discord.ui.Modal) -> None:
        async with self._responding() as response:
            if response.is_done():
                raise Refused("busy")
            await response.send_modal(modal)

    async def defer(self, *, public: bool = False, thinking: bool = False) -> None:
        """Acknowledges the interaction, so that the reply can come later.

        For a control the user sees nothing, unless `thinking` is set.
        """
        if self.answered:
            return
        async with self._responding() as response:
            if not response.is_done():  # it may have been answered during the wait for the lock
                thinking = thinking or self.interaction.message is None
                await response.defer(ephemeral=not public, thinking=thinking)
                self._thinking_in_public = public if thinking else None

    async def _send(self, post: Post, *, public: bool, brief: bool = False) -> None:
        if not self.answered:
            sent = await self._response.send_message(**post.as_new(), ephemeral=not public)
            self.reply_id = sent.message_id
            if brief:  # `delete_after` would log a traceback for a dropped connection
                asyncio.get_running_loop().call_later(_BRIEF_SECONDS, self._start_deleting)
        elif self._thinking_in_public is None:
            await self._send_follow_up(post, public=public)
        elif self._thinking_in_public == public and not post.pings:
            await self._replace_thinking(post)
        else:
            # "Thinking" cannot change who sees it, and an edit notifies nobody. A new message is
            # possible only after "thinking" has been replaced.
            await self._replace_thinking(Post("…"))
            try:
                await self._send_follow_up(post, public=public)
            finally:
                await self._delete_first_answer()

    async def _send_follow_up(self, post: Post, *, public: bool) -> None:
        sent = await self.interaction.followup.send(
            **post.as_new(), ephemeral=not public, wait=True
        )
        self._follow_up, self.reply_id = sent, sent.id

    def _start_deleting(self) -> None:
        task = asyncio.create_task(self._delete_first_answer())
        _deleting.add(task)
        task.add_done_callback(_deleting.discard)

    async def _delete_first_answer(self) -> None:
        with suppress(*NETWORK_ERRORS):
            await self.interaction.delete_original_response()

    async def _replace_thinking(self, post: Post) -> None:
        """Tries twice, because "thinking" would stay for ever and an edit is safe to repeat."""
        try:
            sent = await self.interaction.edit_original_response(**post.as_edit())
        except (aiohttp.ClientError, OSError):
            sent = await self.interaction.edit_original_response(**post.as_edit())
        self._thinking_in_public, self.reply_id = None, sent.id

    @asynccontextmanager
    async def _responding(self) -> AsyncIterator[discord.InteractionResponse]:
        """Only logs an answer that is lost, because what was asked for is already done."""
        async with self._lock:
            try:
                yield self._response
            except NETWORK_ERRORS as error:
                if isinstance(error, discord.HTTPException) and error.code == Code.MALFORMED:
                    raise  # the message itself is malformed, which is a bug
                log_lost_answer(error)


@asynccontextmanager
async def responding(
    interaction: discord.Interaction, *, public: bool = False
) -> AsyncIterator[Context]:
    """The one error handler: a refusal is explained, and a crash is reported and raised again.

    With `public`, everyone sees "thinking" while a slow answer is prepared.
    """
    context = Context(interaction)
    deferring: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        _DEFER_SECONDS, lambda: deferring.append(asyncio.create_task(context.defer(public=public)))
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
