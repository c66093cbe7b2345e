"""The public message of a race or a tournament."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.discord_ui import permissions
from bot.discord_ui.board.posted_once import Posted, PostedOnce
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.message import Post
from bot.store.database import StoreError
from bot.store.tables import TableKey
from bot.tables.display import NoPermission

__all__ = ["Posted", "SavedMessage"]


class SavedMessage(PostedOnce):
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
        super().__init__(client, TableKey(0, guild_id, channel_id), posted)
        self._save = save
        self._is_my_control = is_mine

    async def put(self, post: Post, *, at_bottom: bool = False) -> None:
        """Edits the message, or posts it if it is missing or is wanted `at_bottom`.

        Raises `Gone`, `NoPermission` or `Unreachable`. Calling it again never posts twice.
        """
        if not permissions.cached(self._client, self.key).view_channel:
            raise NoPermission
        with display_errors():
            await self._put(post, at_bottom=at_bottom)

    async def save(self) -> None:
        with suppress(StoreError):  # a message that may be repeated is better than none
            await self._save(self.posted)

    def _is_mine(self, message: discord.Message) -> bool:
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        first_id = next((row.children[0].custom_id or "" for row in rows), "")
        return not message.interaction_metadata and self._is_my_control(first_id)
