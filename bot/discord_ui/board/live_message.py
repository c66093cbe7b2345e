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
from bot.game.layouts.screen import MOST_KEY_ROWS, SHORT_MESSAGE, room_under
from bot.live.background_tasks import BackgroundTasks
from bot.store import tables
from bot.store.database import Database
from bot.store.messages import MessageIds
from bot.store.tables import TableKey

_MOST_NOTED = 40  # messages below the board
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
        self._below: deque[tuple[int, int]] = deque(maxlen=_MOST_NOTED)  # each id and height
        self._room = room_under(MOST_KEY_ROWS, None, 0)
        self.wanted_at_bottom = False
        self.taps = Taps()
        self.cleanup = Cleanup(client, key, tasks, message_ids, self.save, two_factor_servers)

    @property
    def height_below(self) -> int:
        """Of the messages below it, without those that will soon be deleted."""
        board_id, will_delete = self.id or 0, self.cleanup.will_delete
        return sum(height for i, height in self._below if i > board_id and not will_delete(i))

    def set_room(self, height: float) -> None:
        """Says how much fits under the message on a phone."""
        self._room = height
        self.cleanup.set_room(int(height // SHORT_MESSAGE))

    def note_posted(self, message_id: int, height: int) -> None:
        """Notes a new message in the channel."""
        self._below.append((message_id, height))

    def deleted(self, message_ids: set[int]) -> bool:
        for each in [each for each in self._below if each[0] in message_ids]:
            self._below.remove(each)
        return super().deleted(message_ids)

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

    async def close(self) -> None:
        """Deletes what is left to delete."""
        await self.cleanup.close()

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
        below = self.height_below  # it moves before one more line of chat would hide its top
        return old or (below > 0 and below + SHORT_MESSAGE > self._room)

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
