"""Every table that this process serves, and bringing them back after a restart.

A stored table stays asleep, with its clock stopped, until someone touches it or its turn comes in a
slow round of them all. A restart therefore takes no longer, and makes no more requests a second,
however many tables are open.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.store import tables
from bot.store.database import StoreError
from bot.store.tables import StoredTable, TableKey
from bot.tables.alarm import Alarm
from bot.tables.dependencies import Dependencies
from bot.tables.requests import is_seated
from bot.tables.saved_state import SavedState
from bot.tables.table import Table

log = logging.getLogger(__name__)

# Waking a table costs a request. These take a fifth and a tenth of Discord's usual limit.
_WAKE_BEHIND_SECONDS = 0.1
_WAKE_RESTING_SECONDS = 0.2

Which = Callable[[TableKey], bool]


class Registry:
    def __init__(self, dependencies: Dependencies) -> None:
        self._dependencies = dependencies
        self._places: dict[int, TableKey] = {}  # by table id, awake or not
        self._awake: dict[int, Table] = {}
        self._waking: dict[int, asyncio.Task[Table | None]] = {}
        self._newest: dict[int, int] = {}  # each channel's table
        self._opening: set[int] = set()
        self._to_wake: deque[tuple[TableKey, bool]] = deque()
        self._alarm = Alarm()
        self._started_at = time.monotonic()
        self._reachable: Which = lambda key: True

    @property
    def count(self) -> int:
        return len(self._places)

    @property
    def flips(self) -> int:
        return self._dependencies.flips

    async def recover(self, serves: Callable[[int], bool]) -> None:
        found = [
            row for row in await tables.places(self._dependencies.db) if serves(row[0].guild_id)
        ]
        for key, _ in found:
            self._enter(key)
        self._to_wake.extend(sorted(found, key=lambda row: not row[1]))

    def wake_gradually(self) -> None:
        """Wakes the next table, and so on. Those with something unshown come first."""
        while self._to_wake:
            key, behind = self._to_wake.popleft()
            if key.id in self._places and key.id not in self._awake:
                self._dependencies.tasks.start(self._wake_in_turn(key))
                if self._to_wake:
                    pause = _WAKE_BEHIND_SECONDS if behind else _WAKE_RESTING_SECONDS
                    self._alarm.set(time.monotonic() + pause, self.wake_gradually)
                return

    async def open(self, guild_id: int, channel_id: int, lobby: Lobby) -> Table:
        await self.require_free(channel_id)
        if channel_id in self._opening:
            raise Refused("table_open")
        self._opening.add(channel_id)
        try:
            now = self._dependencies.now()
            key = await tables.add(self._dependencies.db, guild_id, channel_id, lobby, now)
        finally:
            self._opening.discard(channel_id)
        self._enter(key)
        table = self._seat(SavedState(self._dependencies, key, lobby), StoredTable(now, lobby))
        await table.open([], self._started_at)
        return table

    async def require_free(self, channel_id: int) -> None:
        if table := await self.at(channel_id):
            raise Refused("game_on" if table.view else "table_open")

    async def at(self, channel_id: int) -> Table | None:
        """The lobby or game in a channel."""
        table = await self._table(self._newest.get(channel_id))
        return table if table and not table.finished else None

    def awake(self, which: Which) -> list[Table]:
        return [table for table in self._awake.values() if which(table.key)]

    async def is_seated(self, guild_id: int, user_id: int) -> bool:
        found = await self._all(lambda key: key.guild_id == guild_id)
        return any(not t.finished and is_seated(t.saved.state, user_id) for t in found)

    async def anonymise(self, guild_id: int, user_id: int) -> None:
        for table in self.awake(lambda key: key.guild_id == guild_id):
            await table.anonymise(user_id)

    def set_reachable(self, reachable: Which) -> None:
        """Says which tables' players can be heard from now on. The others' clocks stop."""
        self._reachable = reachable
        for table in self._awake.values():
            table.set_online(reachable(table.key))

    async def abandon(self, which: Which) -> None:
        for table in await self._all(which):
            await table.abandon()

    async def close(self) -> None:
        self._alarm.clear()
        self.set_reachable(lambda key: False)
        await self._dependencies.tasks.close()

    async def _all(self, which: Which) -> list[Table]:
        ids = [key.id for key in self._places.values() if which(key)]
        return [table for table_id in ids if (table := await self._table(table_id))]

    async def _table(self, table_id: int | None) -> Table | None:
        if table_id is None or table_id not in self._places:
            return None
        if table_id in self._waking:  # callers resume in the order they came
            return await asyncio.shield(self._waking[table_id])
        if table_id in self._awake:
            return self._awake[table_id]
        waking = self._waking[table_id] = asyncio.create_task(self._wake(self._places[table_id]))
        waking.add_done_callback(lambda _: self._waking.pop(table_id))
        return await asyncio.shield(waking)

    async def _wake_in_turn(self, key: TableKey) -> None:
        with suppress(StoreError):  # it wakes when it is next touched
            await self._table(key.id)

    async def _wake(self, key: TableKey) -> Table | None:
        try:
            stored = await tables.load(self._dependencies.db, key.id)
            saved, unshown = await SavedState.load(self._dependencies, key, stored)
        except StoreError:
            raise
        except Exception:
            log.exception("Table %d cannot be read. Its rows are kept, its channel freed", key.id)
            self._leave(key)
            return None
        table = self._seat(saved, stored)
        await table.open(unshown, self._started_at)
        return table

    def _seat(self, saved: SavedState, stored: StoredTable) -> Table:
        table = self._awake[saved.key.id] = Table(self._dependencies, saved, stored, self._leave)
        table.set_online(self._reachable(saved.key))
        return table

    def _enter(self, key: TableKey) -> None:
        self._places[key.id] = key
        self._newest[key.channel_id] = key.id

    def _leave(self, key: TableKey) -> None:
        self._places.pop(key.id, None)
        self._awake.pop(key.id, None)
        if self._newest.get(key.channel_id) == key.id:
            del self._newest[key.channel_id]
