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
from bot.store.tables import Place, StoredTable
from bot.tables.alarm import Alarm
from bot.tables.house import House
from bot.tables.record import Record
from bot.tables.requests import is_seated
from bot.tables.table import Table

log = logging.getLogger(__name__)

# Waking a table costs a request. These take a fifth and a tenth of Discord's usual limit.
_WAKE_BEHIND_SECONDS = 0.1
_WAKE_RESTING_SECONDS = 0.2

Which = Callable[[Place], bool]


class Floor:
    def __init__(self, house: House) -> None:
        self._house = house
        self._places: dict[int, Place] = {}  # by table id, awake or not
        self._awake: dict[int, Table] = {}
        self._waking: dict[int, asyncio.Task[Table | None]] = {}
        self._newest: dict[int, int] = {}  # each channel's table
        self._opening: set[int] = set()
        self._to_wake: deque[tuple[Place, bool]] = deque()
        self._alarm = Alarm()
        self._started_at = time.monotonic()
        self._reachable: Which = lambda place: True

    @property
    def count(self) -> int:
        return len(self._places)

    @property
    def flips(self) -> int:
        return self._house.flips

    async def recover(self, serves: Callable[[int], bool]) -> None:
        found = [row for row in await tables.places(self._house.db) if serves(row[0].guild_id)]
        for place, _ in found:
            self._enter(place)
        self._to_wake.extend(sorted(found, key=lambda row: not row[1]))

    def wake_gradually(self) -> None:
        """Wakes the next table, and so on. Those with something unshown come first."""
        while self._to_wake:
            place, behind = self._to_wake.popleft()
            if place.id in self._places and place.id not in self._awake:
                self._house.errands.start(self._wake_in_turn(place))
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
            now = self._house.now()
            place = await tables.add(self._house.db, guild_id, channel_id, lobby, now)
        finally:
            self._opening.discard(channel_id)
        self._enter(place)
        table = self._seat(Record(self._house, place, lobby), StoredTable(now, lobby))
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
        return [table for table in self._awake.values() if which(table.place)]

    async def is_seated(self, guild_id: int, user_id: int) -> bool:
        found = await self._all(lambda place: place.guild_id == guild_id)
        return any(not t.finished and is_seated(t.record.state, user_id) for t in found)

    async def anonymise(self, guild_id: int, user_id: int) -> None:
        for table in self.awake(lambda place: place.guild_id == guild_id):
            await table.anonymise(user_id)

    def set_reachable(self, reachable: Which) -> None:
        """Says which tables' players can be heard from now on. The others' clocks stop."""
        self._reachable = reachable
        for table in self._awake.values():
            table.set_online(reachable(table.place))

    async def abandon(self, which: Which) -> None:
        for table in await self._all(which):
            await table.abandon()

    async def close(self) -> None:
        self._alarm.clear()
        self.set_reachable(lambda place: False)
        await self._house.errands.close()

    async def _all(self, which: Which) -> list[Table]:
        ids = [place.id for place in self._places.values() if which(place)]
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

    async def _wake_in_turn(self, place: Place) -> None:
        with suppress(StoreError):  # it wakes when it is next touched
            await self._table(place.id)

    async def _wake(self, place: Place) -> Table | None:
        try:
            stored = await tables.load(self._house.db, place.id)
            record, unshown = await Record.load(self._house, place, stored)
        except StoreError:
            raise
        except Exception:
            log.exception("Table %d cannot be read. Its rows are kept, its channel freed", place.id)
            self._leave(place)
            return None
        table = self._seat(record, stored)
        await table.open(unshown, self._started_at)
        return table

    def _seat(self, record: Record, stored: StoredTable) -> Table:
        table = self._awake[record.place.id] = Table(self._house, record, stored, self._leave)
        table.set_online(self._reachable(record.place))
        return table

    def _enter(self, place: Place) -> None:
        self._places[place.id] = place
        self._newest[place.channel_id] = place.id

    def _leave(self, place: Place) -> None:
        self._places.pop(place.id, None)
        self._awake.pop(place.id, None)
        if self._newest.get(place.channel_id) == place.id:
            del self._newest[place.channel_id]
