"""One race, from its start until its result has been shown."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.game.actions import Stop
from bot.game.refusal import Refused
from bot.races.store import attempts, deals, live
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.store.database import StoreError
from bot.tables.dependencies import Dependencies
from bot.tables.publisher import Publisher
from bot.tables.registry import Registry
from bot.tables.table import Table
from bot.tables.timers import RepeatingTask, Stopwatch, is_due

_SAVE_SECONDS = 5  # a restart gives the players at most this much extra time
# Added when the gateway is found to have gone silent. It may have been so for about this long.
_SILENCE_SECONDS = 60
_PROGRESS_SECONDS = 15  # between two edits of the public message


class RaceDisplay(Protocol):
    @property
    def posted(self) -> bool: ...

    async def show(self, race: Race, ends_at: float) -> None:
        """Shows the progress, or the result if the race has ended. Raises like `Display.show`."""

    def deleted(self, message_ids: set[int]) -> bool:
        """Notes deleted messages, and returns whether the race's was among them."""

    async def gateway_is_alive(self) -> bool: ...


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
        name = f"The message of race {self.race.id}"
        self._publisher = Publisher(dependencies.tasks, self, name, _PROGRESS_SECONDS)
        self.first_post = self._publisher.first_post
        self._result_shown = self._abandoned = False
        self._on_closed = closed
        self._seconds = stored.seconds_left  # when `_clock` had not run yet
        self._clock = Stopwatch()
        self._online = False
        self._pairs: dict[int, int] = {}  # by attempt, until they are saved
        self._timekeeping = RepeatingTask(dependencies.tasks, self._keep_time)

    @property
    def seconds_left(self) -> float:
        return max(0, self._seconds - self._clock.seconds) if self.open else 0

    def note_progress(self, table: Table) -> None:
        """Notes a player's pairs, which are saved with the clock and not with each tap."""
        self._pairs[table.key.id] = table.saved.game.seats[0].round.pairs

    def set_online(self, online: bool) -> None:
        if online != self._online:
            self._online = online
            self._set_clock()
            if online:
                self._publisher.update_now(new_tries=True)

    def messages_deleted(self, message_ids: set[int]) -> None:
        if self._display.deleted(message_ids):
            self._publisher.update_now()

    def permissions_changed(self) -> None:
        self._publisher.permissions_changed()

    async def channel_lost(self) -> None:
        await self.give_up()

    async def give_up(self) -> None:
        """Ends the race, and shows nothing more."""
        self._publisher.stop()
        self._abandoned, self.open = True, False
        await self._close_when_ended()

    async def show(self) -> None:
        race, was_posted = self.race, self._display.posted
        if not was_posted:
            self._set_clock()
        try:
            await self._display.show(race, self.ends_at)
            self._result_shown = race.ended
        finally:
            if not was_posted:
                self._set_clock()

    def attempted(self) -> None:
        # A race that people can join goes on without its progress.
        needed = self.race.ended or not self._display.posted or self._publisher.gone
        if self._result_shown or (needed and self._publisher.lost):
            self._dependencies.tasks.start(self.give_up())

    async def _close_when_ended(self) -> None:
        with suppress(StoreError):  # the next start closes it
            if self.race.ended:
                await self._close()
            else:
                self._timekeeping.run_now()

    async def _save(self) -> None:
        pairs = dict(self._pairs)
        async with self._dependencies.db.transaction() as tx:
            await live.save_clock(tx, self.race.id, self.seconds_left)
            await attempts.save_pairs(tx, pairs)
        self._pairs = dict(self._pairs.items() - pairs.items())

    def _set_clock(self) -> None:
        self.ends_at = self._dependencies.now() + self.seconds_left
        if self._online and (self._display.posted or not self.open) and not self.race.ended:
            self._clock.run()
            self._timekeeping.run_now()
        else:
            self._clock.run(False)
            self._timekeeping.stop()

    async def _keep_time(self) -> float:
        if self.open and is_due(time.monotonic() + self.seconds_left):
            if await self._display.gateway_is_alive():
                self.open = False
            else:
                self._seconds = self._clock.seconds + _SILENCE_SECONDS
                self._set_clock()
        try:
            await self._save()
            if not self.open:
                await self._end()
        except StoreError:
            return _SAVE_SECONDS
        if self.open:
            self._publisher.update()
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
        if self._abandoned:
            await self._close()
        elif self._online:  # the result gets every try, even if the progress was refused
            self._publisher.update_now(new_tries=True)

    async def _close(self) -> None:
        await attempts.delete_boards(self._dependencies.db, self.race)
        await live.remove(self._dependencies.db, self.race.id)
        self._timekeeping.stop()
        self._on_closed(self.race)
