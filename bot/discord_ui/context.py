"""One interaction: who asked, and the ways to answer. Every interaction gets an answer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS, log_lost_answer
from bot.discord_ui.message import Post
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.text.catalogue import Words, language_of
from bot.text.names import readable_name

log = logging.getLogger(__name__)

# Discord allows 3 s. Deferring only when slow keeps the usual answer to one request.
_DEFER_SECONDS = 2
_BRIEF_SECONDS = 6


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
        self._lock = asyncio.Lock()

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

    async def reply(self, post: Post | str, *, public: bool = False, brief: bool = False) -> None:
        """Answers with a new message, which only the caller sees unless it is `public`.

        A `brief` one is soon deleted, because many of them would push the board off the screen.
        """
        post = Post(post) if isinstance(post, str) else post
        async with self._responding() as response:
            if response.is_done():
                await self.interaction.followup.send(**post.as_new(), ephemeral=not public)
            else:
                life = _BRIEF_SECONDS if brief else None
                await response.send_message(
                    **post.as_new(), ephemeral=not public, delete_after=life
                )

    async def update(self, post: Post | str) -> bool:
        """Answers by replacing the message whose control was used. Returns whether that worked."""
        post = Post(post) if isinstance(post, str) else post
        async with self._responding() as response:
            if response.is_done():
                await self.interaction.edit_original_response(**post.as_edit())
            else:
                await response.edit_message(**post.as_edit())
            return True
        return False

    async def show_form(self, modal: discord.ui.Modal) -> None:
        async with self._responding() as response:
            if response.is_done():
                raise Refused("busy")
            await response.send_modal(modal)

    async def defer(self, *, public: bool = False, thinking: bool = False) -> None:
        """Acknowledges the interaction, so that the reply can come later.

        For a control the user sees nothing, unless `thinking` is set.
        """
        async with self._responding() as response:
            if not response.is_done():
                thinking = thinking or self.interaction.message is None
                await response.defer(ephemeral=not public, thinking=thinking)

    @asynccontextmanager
    async def _responding(self) -> AsyncIterator[discord.InteractionResponse]:
        """What was asked for is done by now, so a lost answer is only worth a line in the log."""
        async with self._lock:
            try:
                yield self.interaction.response
            except NETWORK_ERRORS as error:
                if isinstance(error, discord.HTTPException) and error.code == 50035:
                    raise  # the message itself is malformed, which is a bug
                log_lost_answer(error)


@asynccontextmanager
async def responding(interaction: discord.Interaction) -> AsyncIterator[Context]:
    """The one error handler: a refusal is explained, and a crash is reported and raised again."""
    context = Context(interaction)
    deferring: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        _DEFER_SECONDS, lambda: deferring.append(asyncio.create_task(context.defer()))
    )
    try:
        yield context
    except Refused as refused:
        await context.reply(f"{context.words.refusal(refused)}\n{context.warning}".rstrip())
    except Exception:
        await context.reply(context.words("refused.crashed"))
        raise
    else:
        await (context.reply(context.warning) if context.warning else context.defer())
    finally:
        timer.cancel()
        await asyncio.gather(*deferring)


def _fields(node: Any) -> Iterator[tuple[str, str]]:
    if "value" in node:
        yield node["custom_id"], node["value"] or ""
    for child in [node["component"]] if "component" in node else node.get("components", ()):
        yield from _fields(child)
