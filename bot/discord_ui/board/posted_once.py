"""Posts a message in a channel once, even across a crash, and posts it again if it is deleted."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.discord_ui import permissions
from bot.discord_ui.board import nonces
from bot.discord_ui.connection.errors import Code, is_refusal
from bot.discord_ui.message import Post
from bot.store.tables import TableKey
from bot.tables.display import NoPermission

# A new message solves each of these.
_CANNOT_EDIT = (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_EDITS, Code.THREAD_ARCHIVED)


class Posted(NamedTuple):
    """What must be stored to find the message again.

    `nonce` is set while a new message is being posted. After a restore from a backup it equals
    `message_id`, which means that a newer message may exist (see `bot.store.restoring`).
    """

    message_id: int | None = None
    nonce: int | None = None


class PostedOnce(ABC):
    """A subclass says how `posted` is stored, and how its message is recognised in the channel.

    The methods raise what discord.py raises, and may then be called again without posting twice.
    """

    def __init__(self, client: discord.Client, key: TableKey, posted: Posted) -> None:
        self._client = client
        self.key = key
        self.posted = posted

    @property
    def channel(self) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(self.key.channel, guild_id=self.key.guild_id)

    @abstractmethod
    async def save(self) -> None:
        """Stores `posted`."""

    @abstractmethod
    def _is_mine(self, message: discord.Message) -> bool:
        """Whether one of the bot's messages is this one. A channel's history has no nonces."""

    async def _put(self, post: Post, *, at_bottom: bool = False) -> None:
        """Edits the message, or posts it if it is missing or is wanted `at_bottom`."""
        message_id, nonce = self.posted
        if nonce is not None:
            await self._finish_posting(post, nonce)
        elif message_id is None or at_bottom:
            await self._post(post)
        else:
            await self._edit_or_post(message_id, post)

    async def _edit(self, message_id: int, post: Post) -> None:
        await self.channel.get_partial_message(message_id).edit(**post.as_edit())

    async def _edit_or_post(self, message_id: int, post: Post) -> None:
        try:
            await self._edit(message_id, post)
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            await self._post(post)

    async def _post(self, post: Post) -> None:
        if not self._may_send():
            raise NoPermission
        old_id, nonce = self.posted.message_id, nonces.fresh()
        # Stored first, so that the next process knows that a message may exist, and since when.
        await self._remember(Posted(old_id, nonce))
        try:
            message = await self.channel.send(**post.as_new(), nonce=nonce)
        except discord.HTTPException as error:
            if nonces.refused(error):
                await self._remember(Posted(old_id))
            raise
        await self._replace_with(message.id)

    async def _finish_posting(self, post: Post, nonce: int) -> None:
        """Finds or posts the message whose posting was interrupted, and brings it up to date."""
        old_id = self.posted.message_id
        newer = await nonces.posted_since(self._client, self.key, max(nonce, old_id or 0))
        found = await self._find(newer) or (old_id if nonce == old_id else None)
        try:
            # For a few minutes, Discord answers a repeated nonce with the first message.
            found = found or (await self.channel.send(**post.as_new(), nonce=nonce)).id
        except discord.HTTPException as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            await self._post(post)  # the first message was deleted, so its nonce is of no use
            return
        await self._replace_with(found)
        await self._edit_or_post(found, post)

    async def _find(self, messages: Sequence[discord.Message]) -> int | None:
        return max((each.id for each in messages if self._is_mine(each)), default=None)

    async def _replace_with(self, message_id: int | None) -> None:
        old_id = self.posted.message_id
        if old_id is not None and old_id != message_id:
            await self._delete_old(old_id)
        await self._remember(Posted(message_id))

    async def _delete_old(self, message_id: int) -> None:
        try:
            await self.channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if not is_refusal(error) or error.code == Code.NO_ACCESS:  # access may come back
                raise

    async def _remember(self, posted: Posted) -> None:
        self.posted = posted
        await self.save()

    def _may_send(self) -> bool:
        return permissions.cached(self._client, self.key).send_messages
