"""Deletes a table's old boards, hints and typed moves, in as few requests as it can."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence

import discord
from cachetools import TTLCache

from bot.discord_ui import permissions
from bot.discord_ui.board.components import board_of, is_open_table
from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code, is_refusal
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.live.background_tasks import BackgroundTasks
from bot.live.retries import Retries
from bot.store import tables
from bot.store.database import Database
from bot.store.tables import TableKey

log = logging.getLogger(__name__)

_MOVES_AT_ONCE = 4
_MOST_PER_REQUEST = 100
_MOST_FAILURES = 12  # about four minutes

_Deletable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

# The servers that refused tidying because the bot's owner has no two-factor authentication.
# No event says when that changes, so each is asked again after an hour.
_need_two_factor: TTLCache[int, bool] = TTLCache(10_000, 3600, lambda: time.monotonic())


class Cleanup:
    """An old board may show cards. So it never waits for typed moves to be deleted, and `save`
    stores its id until it has gone.
    """

    def __init__(
        self,
        client: discord.Client,
        tasks: BackgroundTasks,
        key: TableKey,
        old_boards: Iterable[int],
        save: Callable[[], Awaitable[None]],
    ) -> None:
        self.old_boards = set(old_boards)
        self._client = client
        self._tasks = tasks
        self._key = key
        self._save = save
        self._moves: list[int] = []
        self._just_deleted: set[int] = set()  # Discord's event may come after its answer
        self._deleting_boards = asyncio.Lock()
        self._deleting_moves = asyncio.Lock()

    def will_delete(self, message_id: int) -> bool:
        """Whether a message is a move that can be deleted, or was a moment ago."""
        return message_id in self._moves or message_id in self._just_deleted

    def add_move(self, message_id: int) -> None:
        """A move that was corrected by editing is added twice, and deleted once."""
        is_new = message_id not in self._moves
        if is_new and self._may_tidy() and len(self._moves) < _MOST_PER_REQUEST:
            self._moves.append(message_id)
            self.start()

    def start(self, *, all_moves: bool = False) -> None:
        """Deletes in the background. Unless `all_moves` is set, a few moves wait for more."""
        if self.old_boards and not self._deleting_boards.locked():
            self._tasks.start(self._delete_boards())
        at_least = 1 if all_moves else _MOVES_AT_ONCE
        if len(self._moves) >= at_least and (all_moves or not self._deleting_moves.locked()):
            self._tasks.start(self._delete_moves(at_least))

    async def delete_hint(self, message_id: int) -> None:
        waiting = [message_id]

        async def delete() -> None:
            await self._delete(waiting, [])
            waiting.clear()

        await self._repeat(delete, lambda: bool(waiting))

    async def close(self) -> None:
        """Deletes everything, and waits until that is done."""
        await self._delete_boards()
        await self._delete_moves(1)

    async def _delete_boards(self) -> None:
        async def delete_some() -> None:
            boards = list(self.old_boards)[:_MOST_PER_REQUEST]
            if self._deleting_moves.locked():
                await self._delete(boards, [])
            else:
                async with self._deleting_moves:
                    await self._delete(boards, self._moves[: _MOST_PER_REQUEST - len(boards)])
            self.old_boards.difference_update(boards)
            await self._save()

        async with self._deleting_boards:
            await self._repeat(delete_some, lambda: bool(self.old_boards))

    async def _delete_moves(self, at_least: int) -> None:
        async with self._deleting_moves:
            with urgency(Urgency.TIDYING):
                await self._repeat(
                    lambda: self._delete([], self._moves[:]), lambda: len(self._moves) >= at_least
                )

    async def _repeat(
        self, step: Callable[[], Awaitable[None]], wanted: Callable[[], bool]
    ) -> None:
        retries = Retries()
        while wanted() and self._permissions.view_channel:
            try:
                await step()
            except NETWORK_ERRORS as error:
                if retries.failures >= _MOST_FAILURES:
                    log.warning("Could not tidy a channel: %r", error)
                    return
                await asyncio.sleep(retries.wait_after(error))

    async def _delete(self, own: Sequence[int], moves: Sequence[int]) -> None:
        """Deletes in bulk if the bot may. It may always delete its own messages one by one."""
        one_by_one = [*own, *moves] if self._may_tidy() else own
        if len(one_by_one) > 1 and (channel := self._channel_for_bulk_delete()):
            done = await self._is_accepted(channel.delete_messages(map(discord.Object, one_by_one)))
            one_by_one = [] if done else own
        partial = self._client.get_partial_messageable(self._key.channel)
        for message_id in one_by_one:
            await self._is_accepted(partial.get_partial_message(message_id).delete())
        self._just_deleted = set(moves) if self._may_tidy() else set()
        del self._moves[: len(moves)]

    async def _is_accepted(self, request: Awaitable[object]) -> bool:
        """Makes the request. Raises its error if trying again may help."""
        try:
            await request
        except discord.HTTPException as error:
            # An old board must still go when the bot has access again.
            if not is_refusal(error) or error.code == Code.NO_ACCESS:
                raise
            if error.code == Code.TWO_FACTOR_REQUIRED:
                _need_two_factor[self._key.guild_id] = True
                log.warning(
                    "Typed moves are not tidied in server %d, which requires two-factor"
                    " authentication of moderators. Turn it on for the Discord account that owns"
                    " the bot.",
                    self._key.guild_id,
                )
            return False
        return True

    def _channel_for_bulk_delete(self) -> _Deletable | None:
        guild = self._client.get_guild(self._key.guild_id)
        channel = guild and guild.get_channel_or_thread(self._key.channel)
        return channel if self._may_tidy() and isinstance(channel, _Deletable) else None

    def _may_tidy(self) -> bool:
        return self._permissions.manage_messages and self._key.guild_id not in _need_two_factor

    @property
    def _permissions(self) -> discord.Permissions:
        return permissions.in_channel(self._client, self._key.guild_id, self._key.channel)


async def unknown_boards(db: Database, found: Sequence[discord.Message]) -> list[int]:
    """The ids of the lobbies and boards among `found` whose tables the database does not have."""
    return [
        message.id
        for message in found
        if is_open_table(message) and not await tables.find(db, board_of(message) or 0)
    ]
