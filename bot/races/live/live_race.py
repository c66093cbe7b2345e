"""One race, from its start until its result has been shown."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.game.actions import Stop
from bot.game.refusal import Refused
from bot.races.live.public_message import PublicMessage, RaceDisplay
from bot.races.store import attempts, deals, live
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.store.database import StoreError
from bot.tables.clock import TurnClock
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tables.table import Table
from bot.tables.timers import RepeatingTask, is_due

_SAVE_SECONDS = 5  # a restart gives the players at most this much extra time
# Added when the gateway is found to have gone silent. It may have been so for about this long.
_SILENCE_SECONDS = 60
_WHOLE_RACE = 0  # for the clock, a race is one turn


class LiveRace:
    """Its clock runs while its message is posted and the bot can receive taps."""

    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        stored: StoredLiveRace,
        display: RaceDisplay,
        closed: Callable[[Race], None],
    ) -> None:
        self.race = stored.race
        self.channel_id = stored.channel_id
        self.rematch_of = stored.rematch_of
        self.open = stored.seconds_left > 0  # whether cards may be turned
        self.ends_at = dependencies.now() + stored.seconds_left
        self._dependencies = dependencies
        self._registry = registry
        self._display = display
        self._message = PublicMessage(display)
        self.first_post = self._message.first_post
        self._on_closed = closed
        self._seconds = stored.seconds_left  # when `_clock` had not run yet
        self._clock = TurnClock()
        self._online = False
        self._pairs: dict[int, int] = {}  # by attempt, until they are saved
        # Two tasks, so that a slow request never delays the end of the race.
        self._timekeeping = RepeatingTask(dependencies.tasks, self._keep_time)
        self._showing = RepeatingTask(dependencies.tasks, self._show)

    @property
    def seconds_left(self) -> float:
        return max(0, self._seconds - self._clock.used(_WHOLE_RACE)) if self.open else 0

    def note_progress(self, table: Table) -> None:
        """Notes a player's pairs, which are saved with the clock and not with each tap."""
        self._pairs[table.key.id] = table.saved.game.seats[0].round.pairs

    def set_online(self, online: bool) -> None:
        if online != self._online:
            self._online = online
            self._set_clock()
            if online:
                self._showing.run_now()
            else:
                self._showing.stop()

    async def give_up(self) -> None:
        """Ends a race whose first message was refused."""
        self._message.lost, self.open = True, False
        self._showing.run_now()

    async def _save(self) -> None:
        pairs = dict(self._pairs)
        async with self._dependencies.db.transaction() as tx:
            await live.save_clock(tx, self.race.id, self.seconds_left)
            await attempts.save_pairs(tx, pairs)
        self._pairs = dict(self._pairs.items() - pairs.items())

    def _set_clock(self) -> None:
        self.ends_at = self._dependencies.now() + self.seconds_left
        if self._online and (self._display.posted or not self.open) and not self.race.ended:
            self._clock.run(_WHOLE_RACE)
            self._timekeeping.run_now()
        else:
            self._clock.pause()
            self._timekeeping.stop()

    async def _keep_time(self) -> float:
        if self.open and is_due(time.monotonic() + self.seconds_left):
            if await self._display.gateway_is_alive():
                self.open = False
            else:
                self._seconds = self._clock.used(_WHOLE_RACE) + _SILENCE_SECONDS
                self._set_clock()
        try:
            await self._save()
            if not self.open:
                await self._end()
        except StoreError:
            return _SAVE_SECONDS
        return min(_SAVE_SECONDS, self.seconds_left)

    async def _end(self) -> None:
        """Makes the result final, and then shows it on the unfinished boards and in the channel."""
        db, tables = self._dependencies.db, []
        for attempt_id in await attempts.unfinished(db, self.race):
            if table := await self._registry.get(attempt_id):
                tables.append(table)
                self.note_progress(table)
        async with db.transaction() as tx:
            await attempts.save_pairs(tx, self._pairs)
            await deals.end(tx, self.race)
        for table in tables:
            with suppress(Refused):  # its next tap shows the result anyway
                async with table.queue() as saved:
                    await saved.play(Stop())
        self.race = replace(self.race, ended=True)
        self._set_clock()
        if self._online:
            self._showing.run_now()

    async def _show(self) -> float:
        message, was_posted = self._message, self._display.posted
        if not was_posted:
            self._set_clock()
        wait = await message.show(self.race, self.ends_at)
        if message.lost:
            self.open = False
        if message.lost or self._display.posted != was_posted:
            self._set_clock()
        if message.shows_result or (message.lost and self.race.ended):
            with suppress(StoreError):
                await self._close()
        return wait

    async def _close(self) -> None:
        await attempts.delete_boards(self._dependencies.db, self.race)
        await live.remove(self._dependencies.db, self.race.id)
        self.set_online(False)
        self._on_closed(self.race)
