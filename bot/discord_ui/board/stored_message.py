"""Posts a message in a channel once, even across a crash, and posts it again if it is deleted."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from zlib import crc32

import discord

from bot.discord_ui import permissions
from bot.discord_ui.board import nonces
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.connection.errors import Code, is_refusal
from bot.discord_ui.message import Post, controls_on, text_on
from bot.live.errors import NoPermission
from bot.store import messages
from bot.store.database import Database, StoreError
from bot.store.messages import MessageIds, MessageKey
from bot.store.tables import TableKey

log = logging.getLogger(__name__)

# A new message solves each of these.
_CANNOT_EDIT = (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_EDITS, Code.THREAD_ARCHIVED)


class StoredMessage:
    """The message of a table, a race, a tournament or a job.

    A channel's history has no nonces, so after a crash or a restore the message must be recognised.
    `has_control` does that by the action and arguments of any of its controls. Without it, the
    message is recognised by its text.
    """

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        key: MessageKey,
        guild_id: int,
        channel_id: int,
        has_control: Callable[[str, list[str]], bool] | None = None,
    ) -> None:
        self.key = TableKey(key.owner_id, guild_id, channel_id)
        self.ids = MessageIds()
        self._client = client
        self._db = db
        self._message_key = key
        self._has_control = has_control
        self._shown_text: str | None = None

    @property
    def id(self) -> int | None:
        return self.ids.message_id

    @property
    def channel(self) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(self.key.channel, guild_id=self.key.guild_id)

    async def load(self, default: MessageIds | None = None) -> None:
        """Call it before the first `put`. `default` is a message whose place this one takes."""
        self.ids = await messages.load(self._db, self._message_key) or default or MessageIds()

    async def put(self, post: Post, *, at_bottom: bool = False) -> None:
        """Edits the message if its text has changed. Posts it if it is missing or wanted lower.

        Raises the exceptions of `bot.live.errors`. Calling it again never posts twice.
        """
        if post.text == self._shown_text and not at_bottom:
            return
        if not permissions.cached(self._client, self.key).view_channel:
            raise NoPermission
        self._shown_text = post.text  # before the request, so that a deletion meanwhile resets it
        try:
            with display_errors():
                await self._put_with_or_without_file(post, at_bottom=at_bottom)
        except Exception:
            self._shown_text = None
            raise

    def deleted(self, message_ids: set[int]) -> bool:
        """Notes deleted messages, and returns whether this one was among them."""
        if self.id in message_ids:
            self._shown_text = None
        return self.id in message_ids

    async def find_unconfirmed(self) -> int | None:
        """The id of the message whose posting was interrupted, if it arrived."""
        since = max(self.ids.nonce or 0, self.id or 0)
        return await self._find(await nonces.posted_since(self._client, self.key, since))

    async def save(self) -> None:
        with suppress(StoreError):  # a message that may be repeated is better than none
            await messages.save(self._db, self._message_key, self.ids)

    async def _put_with_or_without_file(self, post: Post, *, at_bottom: bool) -> None:
        if post.upload and permissions.cached(self._client, self.key).attach_files:
            try:
                return await self._put(post, at_bottom=at_bottom)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 413):
                    raise
                log.warning("A message was refused, and is sent without its picture: %s", error)
        return await self._put(replace(post, upload=None), at_bottom=at_bottom)

    async def _put(self, post: Post, *, at_bottom: bool) -> None:
        if self.ids.nonce is not None:
            await self._finish_posting(post, self.ids.nonce)
        elif self.id is None:
            await self._post(post)
        elif at_bottom and self._may_send():
            await self._move_down(self.id, post)
        else:
            await self._edit_or_post(self.id, post)

    async def _move_down(self, old_id: int, post: Post) -> None:
        """If new messages are refused, the old one is edited."""
        try:
            await self._post(post)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            try:
                await self._edit(old_id, post)
            except discord.NotFound:
                raise error from None

    async def _edit(self, message_id: int, post: Post) -> None:
        await self.channel.get_partial_message(message_id).edit(**post.as_edit())

    async def _edit_or_post(self, message_id: int, post: Post) -> None:
        try:
            await self._edit(message_id, post)
        except discord.HTTPException as error:
            # After a restore, a lobby's message may be a V2 board, which must stay V2.
            may_be_v2 = error.code == Code.MALFORMED and not post.v2
            if error.code not in _CANNOT_EDIT and not may_be_v2:
                raise
            await self._post(post)

    async def _post(self, post: Post) -> None:
        if not self._may_send():
            raise NoPermission
        nonce = nonces.fresh()
        # Stored first, so that the next process knows that a message may exist, and since when.
        await self._remember(self.id, nonce, _checksum(post.text))
        try:
            message = await self.channel.send(**post.as_new(), nonce=nonce)
        except discord.HTTPException as error:
            if nonces.refused(error):
                await self._remember(self.id)
            raise
        await self._replace_with(message.id)

    async def _finish_posting(self, post: Post, nonce: int) -> None:
        """Finds or posts the message whose posting was interrupted, and brings it up to date."""
        found = await self.find_unconfirmed() or (self.id if nonce == self.id else None)
        try:
            # For a few minutes, Discord answers a repeated nonce with the first message.
            found = found or (await self.channel.send(**post.as_new(), nonce=nonce)).id
        except discord.HTTPException as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            await self._post(post)  # the first message was deleted, so its nonce is of no use
            return
        await self._replace_with(found)
        if self._has_control:  # one that is known by its text has not changed
            await self._edit_or_post(found, post)

    async def _find(self, found: Sequence[discord.Message]) -> int | None:
        return max((each.id for each in found if self._is_mine(each)), default=None)

    def _is_mine(self, message: discord.Message) -> bool:
        if self._has_control is None:
            return _checksum(text_on(message)) == self.ids.checksum
        controls = () if message.interaction_metadata else controls_on(message)
        return any(self._has_control(action, arguments) for action, arguments in controls)

    async def _replace_with(self, message_id: int | None) -> None:
        if self.id is not None and self.id != message_id:
            await self._delete_old(self.id)
        await self._remember(message_id)

    async def _delete_old(self, message_id: int) -> None:
        try:
            await self.channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if not is_refusal(error) or error.code == Code.NO_ACCESS:  # access may come back
                raise

    async def _remember(
        self, message_id: int | None, nonce: int | None = None, checksum: int | None = None
    ) -> None:
        self.ids = MessageIds(self.key.channel, message_id, nonce, checksum)
        await self.save()

    def _may_send(self) -> bool:
        return permissions.cached(self._client, self.key).send_messages


def _checksum(text: str) -> int:
    return crc32(text.strip().encode())
