"""Notes when nobody can play, so that this time costs nobody a race or a streak."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from bot.live.retries import Retries
from bot.live.timers import RepeatingTask
from bot.races.rules.streak import Outage
from bot.races.store import outages
from bot.races.store.outages import LastOnline, Shard
from bot.store.database import StoreError
from bot.tables.dependencies import Dependencies

log = logging.getLogger(__name__)

# After a restart, the outage counts from up to this much earlier. Midnight is a multiple of it.
_NOTE_SECONDS = 5 * 60
_SHORTEST_SECONDS = 10  # a gateway that resumes at once has had no outage


class Uptime:
    """`saving_changed` is called when moves can no longer be saved, and when they can again."""

    def __init__(self, dependencies: Dependencies, saving_changed: Callable[[], None]) -> None:
        self.stopped_at = dependencies.now()  # when the process before this one was last online
        self._db = dependencies.db
        self._now = dependencies.now
        self._saving_changed = saving_changed
        self._file: LastOnline | None = None
        self._noted_at: float | None = None
        self._offline_since: dict[Shard, float | None] = {}  # None while it is connected
        self._failing_since: float | None = None
        self._unsaved: list[tuple[Outage, Shard]] = []
        self._retries = Retries()
        self._noting = RepeatingTask(dependencies.tasks, self._note)

    @property
    def can_save(self) -> bool:
        return self._failing_since is None

    async def load(self, serves: Callable[[int], bool]) -> None:
        first_shard = next(number for number in count() if serves(number << 22))
        self._file = await LastOnline.of(self._db, first_shard)
        self.stopped_at = await self._file.read(self._db) or self.stopped_at

    def expect(self, shards: list[Shard]) -> None:
        """Names the shards of this process. They may be named again."""
        self._offline_since = dict.fromkeys(shards, self.stopped_at) | self._offline_since

    def connected(self, shard: Shard) -> None:
        if (since := self._offline_since[shard]) is not None:
            self._offline_since[shard] = None
            self._add(since, [shard])
            self._noting.run_now()

    def disconnected(self, shard: Shard) -> None:
        if self._offline_since[shard] is None:
            self._offline_since[shard] = self._now()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Notes a failure to save in the block, and raises it again."""
        try:
            yield
        except StoreError:
            self.saving_failed()
            raise

    def saving_failed(self) -> None:
        if self.can_save:
            self._failing_since = self._now()
            self._saving_changed()
            self._noting.run_now()

    def _add(self, since: float, shards: list[Shard]) -> None:
        if (now := self._now()) - since >= _SHORTEST_SECONDS:
            self._unsaved += [(Outage(since, now), shard) for shard in shards]

    async def _note(self) -> float:
        now, shards = self._now(), list(self._offline_since)
        if self._noted_at and now - self._noted_at > 2 * _NOTE_SECONDS:  # the machine was asleep
            self._add(self._noted_at, shards)
        self._noted_at = now
        try:
            if self._failing_since is not None:
                await outages.require_room(self._db)
                self._add(self._failing_since, shards)
                self._failing_since = None
                self._saving_changed()
            if saving := list(self._unsaved):
                await outages.add(self._db, saving, now)
                del self._unsaved[: len(saving)]
        except StoreError as error:
            return self._retries.wait_after(error)
        self._retries = Retries()
        await asyncio.to_thread(self._write, self._online_until())
        return _NOTE_SECONDS - self._now() % _NOTE_SECONDS

    def _online_until(self) -> float:
        """Now, or the beginning of the first outage that has not been saved."""
        began = [self._failing_since, *self._offline_since.values()]
        began += [outage.began for outage, _ in self._unsaved]
        return min([self._now(), *filter(None, began)])

    def _write(self, moment: float) -> None:
        assert self._file is not None
        try:
            self._file.write(moment)
        except OSError as error:
            log.warning("Could not note that the bot is online: %s", error)
