"""A message in a channel that is posted once, even across a crash, and is then edited."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import discord
from discord.http import handle_message_parameters

from bot.discord_ui import permissions
from bot.discord_ui.board import nonces
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.message import Post
from bot.store.database import StoreError
from bot.store.tables import TableKey
from bot.tables.display import Gone, NoPermission, Unreachable

_UNKNOWN_CHANNEL, _UNKNOWN_GUILD, _LOCKED = 10003, 10004, 160005
# Unknown message, too many edits to an old message, archived thread. A new message solves each.
_CANNOT_EDIT = (10008, 30046, 50083)


class Posted(NamedTuple):
    """What must be stored to find the message again. `nonce` is set while it is being posted."""

    message_id: int | None = None
    nonce: int | None = None


class SavedMessage:
    """`save` stores a new `Posted`. `is_mine` recognises the message by its first control's id."""

    def __init__(
        self,
        client: discord.Client,
        guild_id: int,
        channel_id: int,
        posted: Posted,
        *,
        save: Callable[[Posted], Awaitable[None]],
        is_mine: Callable[[str], bool],
    ) -> None:
        self._client = client
        self._key = TableKey(0, guild_id, channel_id)
        self._channel = client.get_partial_messageable(channel_id, guild_id=guild_id)
        self._save = save
        self._is_mine = is_mine
        self.posted = posted

    async def put(self, post: Post, *, at_bottom: bool = False) -> None:
        """Edits the message, or posts it if it is missing or is wanted `at_bottom`.

        Raises `Gone`, `NoPermission` or `Unreachable`. Calling it again never posts twice.
        """
        if not permissions.cached(self._client, self._key).view_channel:
            raise NoPermission
        message_id, nonce = self.posted
        with display_errors():
            if nonce is not None:
                await self._edit_or_post(await self._finish_posting(post, nonce), post)
            elif message_id is None or at_bottom:
                await self._post(post)
            else:
                await self._edit_or_post(message_id, post)

    async def _edit_or_post(self, message_id: int, post: Post) -> None:
        try:
            with handle_message_parameters(**post.as_edit()) as parameters:
                await self._client.http.edit_message(
                    self._channel.id, message_id, params=parameters
                )
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            await self._post(post)

    async def _post(self, post: Post) -> None:
        if not permissions.cached(self._client, self._key).send_messages:
            raise NoPermission
        before, nonce = self.posted, nonces.fresh()
        await self._remember(before._replace(nonce=nonce))
        try:
            message = await self._channel.send(**post.as_new(), nonce=nonce)
        except discord.HTTPException as error:
            if nonces.refused(error):
                await self._remember(before)
            raise
        await self._replace_with(message.id)

    async def _finish_posting(self, post: Post, nonce: int) -> int:
        """Finds or posts the message whose posting was interrupted, and returns its id."""
        since = max(nonce, self.posted.message_id or 0)
        messages = await nonces.posted_since(self._client, self._key, since)
        found = next((each for each in messages if self._is_mine(_first_control_id(each))), None)
        if found is None and nonce == self.posted.message_id:  # see `bot.store.restoring`
            await self._replace_with(nonce)
            return nonce
        # For a few minutes, Discord answers a repeated nonce with the first message.
        found = found or await self._channel.send(**post.as_new(), nonce=nonce)
        await self._replace_with(found.id)
        return found.id

    async def _replace_with(self, message_id: int) -> None:
        old_id = self.posted.message_id
        if old_id and old_id != message_id:
            with suppress(discord.NotFound, discord.Forbidden):
                await self._channel.get_partial_message(old_id).delete()
        await self._remember(Posted(message_id))

    async def _remember(self, posted: Posted) -> None:
        self.posted = posted
        with suppress(StoreError):  # a message that may be repeated is better than none
            await self._save(posted)


@contextmanager
def display_errors() -> Iterator[None]:
    """Turns a failed request into `Gone`, `NoPermission` or `Unreachable`."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code in (_UNKNOWN_CHANNEL, _UNKNOWN_GUILD):
            raise Gone from error
        if error.status in (401, 403) or error.code == _LOCKED:
            raise NoPermission from error
        raise Unreachable(str(error)) from error
    except (*NETWORK_ERRORS, StoreError) as error:
        raise Unreachable(repr(error)) from error


def _first_control_id(message: discord.Message) -> str:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return next((row.children[0].custom_id or "" for row in rows), "")
