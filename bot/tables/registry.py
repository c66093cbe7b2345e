"""Finds the tables that this process serves, and brings them back after a restart.

A stored table is loaded when it is asked for. One in a channel then stays asleep, with its clock
stopped, until something happens in that channel or `wake_gradually` reaches it. A restart therefore
takes no longer, and makes no more requests a second, however many tables are open.
"""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.state import Game
from bot.game.view import View
from bot.live.timers import Alarm
from bot.store import games, tables
from bot.store.database import StoreError, Transaction
from bot.store.tables import StoredTable, TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.requests import is_seated
from bot.tables.saved_state import SavedState
from bot.tables.table import Table

log = logging.getLogger(__name__)

# Waking a table costs a request. These take a fifth and a tenth of Discord's usual limit.
_WAKE_OUTDATED_SECONDS = 0.1
_WAKE_UP_TO_DATE_SECONDS = 0.2
_WAKE_RETRY_SECONDS = 5

# A private table stays in memory to make the next tap fast, and
# for as long as its message can still be deleted.
_MOST_PRIVATE_KEPT = 1000
_PRIVATE_KEPT_SECONDS = 15 * 60


class Registry:
    def __init__(self, dependencies: Dependencies) -> None:
        self._dependencies = dependencies
        # A table that anything still uses is found here, so there is never a second copy of it.
        # One that has a channel stays until it closes, as a listener of `ChannelEvents`.
        self._loaded: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._loading: dict[int, asyncio.Task[Table | None]] = {}
        self._kept_private: TTLCache[int, Table] = TTLCache(
            _MOST_PRIVATE_KEPT, _PRIVATE_KEPT_SECONDS, lambda: time.monotonic()
        )
        self._in_channels: dict[int, TableKey] = {}  # by table id, loaded or not
        self._by_channel: dict[int, int] = {}  # each channel's newest table
        self._to_wake: deque[tuple[TableKey, bool]] = deque()
        self._alarm = Alarm()
        dependencies.holders.add(self._require_no_table)

    @property
    def count(self) -> int:
        """The number of open tables in channels."""
        return len(self._in_channels)

    @property
    def servers(self) -> set[int]:
        """The ids of those that have a table in a channel."""
        return {key.guild_id for key in self._in_channels.values()}

    @property
    def flips(self) -> int:
        return self._dependencies.flips

    @property
    def finished(self) -> Counter[str]:
        """How many games have ended since the start, by their kind."""
        return self._dependencies.finished

    async def recover(self, serves: Callable[[int], bool]) -> None:
        stored = await tables.in_channels(self._dependencies.db)
        found = [(key, outdated) for key, outdated in stored if serves(key.guild_id)]
        for key, _ in found:
            self._index(key)
        self._to_wake.extend(sorted(found, key=lambda row: not row[1]))

    def wake_gradually(self) -> None:
        """Wakes the tables one by one. Those whose board is out of date come first."""
        while self._to_wake:
            key, outdated = self._to_wake.popleft()
            loaded = self._loaded.get(key.id)
            if key.id in self._in_channels and not (loaded and loaded.awake):
                self._dependencies.tasks.start(self._wake(key))
                if self._to_wake:
                    pause = _WAKE_OUTDATED_SECONDS if outdated else _WAKE_UP_TO_DATE_SECONDS
                    self._alarm.set(time.monotonic() + pause, self.wake_gradually)
                return

    async def open(self, guild_id: int, channel_id: int, lobby: Lobby) -> Table:
        """Opens a lobby in a channel."""
        dependencies, now = self._dependencies, self._dependencies.now()
        async with dependencies.holders.taking(channel_id):
            key = await tables.add(dependencies.db, guild_id, channel_id, lobby, now)
        table = self._add(SavedState(dependencies, key, lobby), StoredTable(now, lobby))
        await table.wake()
        return table

    async def deal(
        self,
        guild_id: int,
        channel_id: int | None,
        game: Game,
        kind: str,
        also_save: Callable[[Transaction, TableKey], Awaitable[None]],
    ) -> Table:
        """Opens a table with no lobby, for a game that has just had its first deal.

        `also_save` runs in the same transaction. If it raises, no table is opened.
        """
        dependencies, now = self._dependencies, self._dependencies.now()
        channel = dependencies.holders.taking(channel_id) if channel_id else nullcontext()
        async with channel, dependencies.db.transaction() as tx:
            key = await tables.add_dealt(tx, guild_id, channel_id, kind, now)
            await games.add(tx, key.id, guild_id, game, now)
            await also_save(tx, key)
        table = self._add(SavedState(dependencies, key, game, kind), StoredTable(now, None))
        await table.wake()
        return table

    async def move(self, table_id: int, channel_id: int) -> None:
        """Lets a game go on in another channel."""
        if table := await self.get(table_id):
            async with self._dependencies.holders.taking(channel_id):
                self._index(await table.move(channel_id))
            await self.at(channel_id)

    def channel_of(self, table_id: int) -> int | None:
        key = self._in_channels.get(table_id)
        return key.channel_id if key else None

    async def get(self, table_id: int) -> Table | None:
        """The open table with this id. Loading it sends nothing."""
        if table := self._loaded.get(table_id):
            if table.key.channel_id is None:
                self._kept_private[table_id] = table
            return table
        if table_id not in self._loading:  # callers continue in the order in which they came
            loading = self._loading[table_id] = asyncio.create_task(self._load(table_id))
            loading.add_done_callback(lambda _: self._loading.pop(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def at(self, channel_id: int) -> Table | None:
        """The lobby or game in a channel, awake."""
        table_id = self._by_channel.get(channel_id)
        if table_id is None or (table := await self.get(table_id)) is None:
            return None
        await table.wake()
        return None if table.finished else table

    async def seated_at(self, guild_id: int, user_id: int) -> list[Table]:
        """The tables in a server's channels at which a member has a seat."""
        # Only a game's actions show that the member has left it, so their tables are loaded.
        ids = await tables.with_member(self._dependencies.db, guild_id, user_id)
        found = [await self.get(table_id) for table_id in ids]
        return [t for t in found if t and not t.finished and is_seated(t.saved.state, user_id)]

    async def anonymise(self, guild_id: int, user_id: int) -> None:
        for table in [each for each in self._loaded.values() if each.key.guild_id == guild_id]:
            await table.anonymise(user_id)

    async def load_all(self, guild_id: int) -> None:
        """Loads the tables in a server's channels, so that they hear of an event."""
        for key in [key for key in self._in_channels.values() if key.guild_id == guild_id]:
            await self.get(key.id)

    async def close(self) -> None:
        self._alarm.clear()
        await self._dependencies.tasks.close()
        await self._dependencies.down_steps.save()

    async def _require_no_table(self, channel_id: int) -> None:
        if table := await self.at(channel_id):
            raise Refused("game_on" if table.view else "table_open")

    async def _wake(self, key: TableKey) -> None:
        try:
            if table := await self.get(key.id):
                await table.wake()
        except StoreError:  # the other tables wait too, because they would probably also fail
            self._to_wake.append((key, False))
            self._alarm.set(time.monotonic() + _WAKE_RETRY_SECONDS, self.wake_gradually)

    async def _load(self, table_id: int) -> Table | None:
        db, key = self._dependencies.db, self._in_channels.get(table_id)
        if key is None:
            key = await tables.find(db, table_id)
            # A table with a channel that is not in the index is closing, or is another process's.
            if key is None or key.channel_id is not None:
                return None
        try:
            stored = await tables.load(db, key)
            saved, later = await SavedState.load(self._dependencies, key, stored)
        except StoreError:
            raise
        except Exception:
            if await tables.find(db, key.id):  # a private one may have been deleted meanwhile
                log.exception(
                    "Table %d cannot be read. Its rows are kept, its channel freed", key.id
                )
            self._remove(key)
            return None
        return self._loaded.get(table_id) or self._add(saved, stored, later)

    def _add(self, saved: SavedState, stored: StoredTable, later: Sequence[View] = ()) -> Table:
        key = saved.key
        table = Table(self._dependencies, saved, stored, self._remove, later)
        self._loaded[key.id] = table
        if key.channel_id is None:
            self._kept_private[key.id] = table
        else:
            self._dependencies.events.add(table, key.guild_id, key.channel_id)
            if key.id not in self._in_channels:
                self._index(key)
        return table

    def _index(self, key: TableKey) -> None:
        self._in_channels[key.id] = key
        self._by_channel[key.channel] = key.id

    def _remove(self, key: TableKey) -> None:
        if table := self._loaded.get(key.id):
            self._dependencies.events.remove(table, key.guild_id)
        for tables_by_id in (self._loaded, self._kept_private, self._in_channels):
            tables_by_id.pop(key.id, None)
        if key.channel_id is not None and self._by_channel.get(key.channel_id) == key.id:
            del self._by_channel[key.channel_id]
