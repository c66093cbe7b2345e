"""A table's message. It is edited, or posted again when it is too far up, old or deleted."""

import time
from collections import deque
from collections.abc import Sequence

import discord
from discord.utils import snowflake_time

from bot.discord_ui.board.cleanup import Cleanup, TwoFactorServers
from bot.discord_ui.board.components import board_of, is_open_table, table_named
from bot.discord_ui.board.stored_message import StoredMessage
from bot.discord_ui.board.taps import Taps
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.long_waits import ANSWER_SECONDS
from bot.discord_ui.message import Post
from bot.store import tables
from bot.store.database import Database
from bot.store.messages import MessageIds
from bot.store.tables import TableKey
from bot.tables.background_tasks import BackgroundTasks

# With this many messages below it, the board is posted again.
_MOST_BELOW = 5
# Discord limits edits to messages over an hour old.
_LONGEST_LIFE_SECONDS = 50 * 60


class LiveMessage(StoredMessage):
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        tasks: BackgroundTasks,
        key: TableKey,
        message_ids: MessageIds,
        two_factor_servers: TwoFactorServers,
    ) -> None:
        def names_table(action: str, arguments: list[str]) -> bool:
            return table_named(action, arguments) == key.id

        super().__init__(client, db, key.board, key.guild_id, key.channel, names_table)
        self.ids = message_ids
        self._below: deque[int] = deque(maxlen=4 * _MOST_BELOW)
        self.wanted_at_bottom = False
        self.taps = Taps()
        self.cleanup = Cleanup(client, key, tasks, message_ids, self.save, two_factor_servers)

    @property
    def messages_below(self) -> int:
        """Leaves out those that will soon be deleted."""
        board_id = self.id or 0
        return sum(i > board_id and not self.cleanup.will_delete(i) for i in self._below)

    def note_posted(self, message_id: int) -> None:
        """Notes a new message in the channel."""
        self._below.append(message_id)

    def deleted(self, message_ids: set[int]) -> bool:
        """Notes deleted messages, and returns whether the board was among them."""
        for message_id in message_ids.intersection(self._below):
            self._below.remove(message_id)
        return self.id in message_ids

    async def show(self, post: Post, *, stay: bool = False) -> None:
        """Raises what discord.py raises, and may then be called again without posting twice.

        With `stay`, the message is not moved down unless someone has asked for that.
        """
        await self._put(post, at_bottom=bool(self.id and self._should_move(self.id, stay=stay)))
        self.cleanup.start()

    async def answer_tap(self, post: Post) -> bool:
        """Shows `post` only if a tap is waiting for it. Returns whether it did."""
        can_edit = self.id is not None and self.ids.nonce is None and not self.wanted_at_bottom
        return can_edit and self.taps.waiting and await self.taps.show(post, self.id)

    async def remove(self) -> None:
        """Lets the clean-up delete the message."""
        await self._replace_with(None)

    async def save(self) -> None:
        self.ids = self.ids._replace(
            to_delete=tuple(self.cleanup.to_delete),
            unconfirmed_nonces=tuple(self.cleanup.unconfirmed_nonces),
        )
        await super().save()

    def _should_move(self, board_id: int, *, stay: bool) -> bool:
        if self.wanted_at_bottom or stay:
            return self.wanted_at_bottom
        old = clock.now() - snowflake_time(board_id).timestamp() > _LONGEST_LIFE_SECONDS
        return old or self.messages_below >= _MOST_BELOW

    async def _move_down(self, old_id: int, post: Post) -> None:
        await super()._move_down(old_id, post)
        if self.id == old_id:  # or every flip would be refused in the same way
            self._below.clear()
            self.wanted_at_bottom = False

    async def _edit(self, message_id: int, post: Post) -> None:
        started = time.monotonic()
        if await self.taps.show(post, message_id):
            return
        try:
            if time.monotonic() - started >= ANSWER_SECONDS:
                raise TimeoutError("An edit through a tap was not answered")
            await super()._edit(message_id, post)
        except TimeoutError:
            # The edit may still take effect and bring old cards back, so this message is replaced.
            self.wanted_at_bottom = True
            raise

    async def _post(self, post: Post) -> None:
        self.taps.stop_waiting()
        if post.controls:
            await super()._post(post)
        else:  # a closed lobby's notice does not need a new message
            await self.remove()

    async def _find(self, found: Sequence[discord.Message]) -> int | None:
        """After a restore, it also deletes the boards of tables that are not in the backup."""
        if self.ids.nonce == self.id:
            self.cleanup.to_delete |= dict.fromkeys(await unknown_boards(self._db, found), True)
        return await super()._find(found)

    async def _replace_with(self, message_id: int | None) -> None:
        self.wanted_at_bottom = False
        await super()._replace_with(message_id)

    async def _delete_old(self, message_id: int) -> None:
        self.cleanup.to_delete[message_id] = True


async def unknown_boards(db: Database, found: Sequence[discord.Message]) -> list[int]:
    """The ids of the lobbies and boards among `found` whose tables the database does not have."""
    return [
        message.id
        for message in found
        if is_open_table(message) and not await tables.find(db, board_of(message) or 0)
    ]
