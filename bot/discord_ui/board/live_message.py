"""A table's one live message: edited in place, or posted anew when it is far up, old or deleted."""

from collections import deque
from contextlib import suppress
from datetime import timedelta

import discord
from discord.utils import snowflake_time, utcnow

from bot.discord_ui import permissions
from bot.discord_ui.board import nonces
from bot.discord_ui.board.cleanup import Cleanup
from bot.discord_ui.board.components import board_of, is_open_table
from bot.discord_ui.board.taps import Taps
from bot.discord_ui.message import Post
from bot.store import tables
from bot.store.database import Database, StoreError
from bot.store.tables import MessageIds, TableKey
from bot.tables.background_tasks import BackgroundTasks
from bot.tables.display import NoPermission

# With this many messages below it, the board is posted again.
_MOST_BELOW = 5
# Discord limits edits to messages over an hour old.
_LONGEST_LIFE = timedelta(minutes=50)
# Unknown message, too many edits to an old one, archived thread: a new message solves each.
_CANNOT_EDIT = (10008, 30046, 50083)


class LiveMessage:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        tasks: BackgroundTasks,
        key: TableKey,
        message_ids: MessageIds,
    ) -> None:
        self._client = client
        self._db = db
        self.key = key
        self.id = message_ids.message_id
        self._nonce = message_ids.nonce
        self._below: deque[int] = deque(maxlen=4 * _MOST_BELOW)
        self.wanted_at_bottom = False
        self.taps = Taps()
        self.cleanup = Cleanup(client, key, tasks, message_ids, self.save)

    @property
    def channel(self) -> discord.PartialMessageable:
        key = self.key
        return self._client.get_partial_messageable(key.channel, guild_id=key.guild_id)

    def posted(self, message_id: int) -> None:
        self._below.append(message_id)

    def deleted(self, message_ids: set[int]) -> bool:
        """Whether the board was among them."""
        for message_id in message_ids.intersection(self._below):
            self._below.remove(message_id)
        return self.id in message_ids

    async def put(self, post: Post, *, stay: bool = False) -> None:
        """Raises what discord.py raises, and may then be called again without posting twice.

        With `stay`, the message is not moved down unless someone has asked for that.
        """
        if self.id is not None and self._nonce == self.id:  # see `bot.store.restoring`
            await self._edit_or_post(await self._find_after_restore(self.id), post)
        elif self._nonce is not None:
            await self._finish_posting(post)
        elif self.id is None:
            await self._post(post)
        elif self._should_move(self.id, stay=stay) and self._may_send():
            try:
                await self._post(post)
            except discord.Forbidden:
                await self._edit(self.id, post)
                self._below.clear()  # or every flip would be refused in the same way
                self.wanted_at_bottom = False
        else:
            await self._edit_or_post(self.id, post)
        self.cleanup.start()

    async def answer_tap(self, post: Post) -> bool:
        """Shows `post` only if a tap is waiting for it. Returns whether it did."""
        in_place = self.id is not None and self._nonce is None and not self.wanted_at_bottom
        return in_place and self.taps.waiting and await self.taps.show(post, self.id)

    async def save(self) -> None:
        message_ids = MessageIds(
            self.id,
            self._nonce,
            tuple(self.cleanup.to_delete),
            tuple(self.cleanup.unconfirmed_nonces),
        )
        with suppress(StoreError):  # the game itself is safe, and is better shown than not
            await tables.save_message_ids(self._db, self.key.id, message_ids)

    def _may_send(self) -> bool:
        return permissions.cached(self._client, self.key).send_messages

    def _should_move(self, board_id: int, *, stay: bool) -> bool:
        if self.wanted_at_bottom or stay:
            return self.wanted_at_bottom
        below = [i for i in self._below if i > board_id and not self.cleanup.will_delete(i)]
        old = utcnow() - snowflake_time(board_id) > _LONGEST_LIFE
        return old or len(below) >= _MOST_BELOW

    async def _edit(self, message_id: int, post: Post) -> None:
        if not await self.taps.show(post, message_id):
            await self.channel.get_partial_message(message_id).edit(**post.as_edit())

    async def _edit_or_post(self, message_id: int, post: Post) -> None:
        try:
            await self._edit(message_id, post)
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            await self._post(post)

    async def _post(self, post: Post) -> None:
        self.taps.stop_waiting()
        if not post.controls:  # a closed lobby's notice is not worth a message of its own
            await self._adopt(None)
            return
        if not self._may_send():
            raise NoPermission
        # Saved first: whoever finds it set knows that a board may have been posted, and when.
        self._nonce = nonces.fresh()
        await self.save()
        try:
            message = await self.channel.send(**post.as_new(), nonce=self._nonce)
        except discord.HTTPException as error:
            if nonces.refused(error):
                self._nonce = None
                await self.save()
            raise
        await self._adopt(message.id)

    async def _finish_posting(self, post: Post) -> None:
        """Finds a board whose posting was interrupted, and brings it up to date."""
        assert self._nonce is not None
        since = max(self._nonce, self.id or 0)
        posted = await nonces.posted_since(self._client, self.key, since)
        found = next((message.id for message in posted if self._owns(message)), None)
        if found is None:
            # Within a few minutes, Discord answers a repeated nonce with the first message.
            found = (await self.channel.send(**post.as_new(), nonce=self._nonce)).id
        await self._adopt(found)
        await self._edit_or_post(found, post)

    async def _find_after_restore(self, saved_id: int) -> int:
        """Returns the id of the newest board, and deletes boards of tables not in the backup."""
        newest = saved_id
        for message in await nonces.posted_since(self._client, self.key, saved_id):
            if self._owns(message):
                newest = message.id
            elif (
                (table_id := board_of(message))
                and is_open_table(message)
                and not await tables.find(self._db, table_id)
            ):
                self.cleanup.to_delete[message.id] = True
        await self._adopt(newest)
        return newest

    def _owns(self, message: discord.Message) -> bool:
        return not message.interaction_metadata and board_of(message) == self.key.id

    async def _adopt(self, message_id: int | None) -> None:
        if self.id is not None and self.id != message_id:
            self.cleanup.to_delete[self.id] = True
        self.id, self._nonce, self.wanted_at_bottom = message_id, None, False
        await self.save()
