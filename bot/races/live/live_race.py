"""One race or duel, from its start until its result has been shown."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.game.actions import Stop
from bot.game.refusal import Refused
from bot.live.channel_events import Listener
from bot.live.publisher import Publisher
from bot.live.timers import Alarm, RepeatingTask, Stopwatch, is_due
from bot.races.live.uptime import Uptime
from bot.races.rules.racing import PlaceSoFar
from bot.races.store import attempts, deals, live
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.store.database import StoreError
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tables.table import Table

_SAVE_SECONDS = 5  # a restart gives the players at most this much extra time
# Left after the gateway was found silent, or moves could not be saved, so that players can go on.
_SECONDS_AFTER_TROUBLE = 60
_PROGRESS_SECONDS = 10  # between two edits of the public message
_EXACT_SECONDS = 60  # the end of a race that lasts for days is shown no more exactly than this


class RaceDisplay(Protocol):
    @property
    def posted(self) -> bool: ...

    async def show(self, race: Race, ends_at: float, *, played: bool) -> None:
        """Shows the progress, or the result if the race has ended. Raises like `Display.show`.

        `played` says whether someone has played since the last time.
        """

    def pushed_up(self, message_id: int, height: int) -> bool:
        """Notes a new message, and returns whether the race's should now move below it."""

    def deleted(self, message_ids: set[int]) -> bool:
        """Notes deleted messages, and returns whether the race's was among them."""


class LiveRace(Listener):
    """Its clock runs while its message is posted, and the bot can receive and save taps.

    A race that lasts for days saves and shows nothing while nobody plays. When the bot connects,
    it waits `delay_seconds` before it updates its message, so that many do not do so at once.
    """

    hears_own_messages = False  # or two live messages would keep moving below each other

    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        uptime: Uptime,
        stored: StoredLiveRace,
        display: RaceDisplay,
        closed: Callable[[Race], None],
        delay_seconds: float = 0,
    ) -> None:
        self.race = stored.race
        self.channel_id = stored.channel_id
        self.rematch_of = stored.rematch_of
        self.open = stored.seconds_left > 0 and not self.race.ended  # whether cards may be turned
        self.ends_at = dependencies.now() + stored.seconds_left
        self._dependencies = dependencies
        self._registry = registry
        self._uptime = uptime
        self._display = display
        name = f"The message of race {self.race.id}"
        self._publisher = Publisher(dependencies.tasks, self, name, _PROGRESS_SECONDS)
        self.first_post = self._publisher.first_post
        self._on_closed = closed
        self._delay_seconds = delay_seconds
        self._delay = Alarm()
        self._seconds = stored.seconds_left  # when `_clock` had not run yet
        self._clock = Stopwatch()
        self._online = self._resting = self._played = False
        self._result_shown = self._abandoned = self._cut_short = False
        self._shown_end: float | None = None
        self._pairs: dict[int, int] = {}  # by attempt. It is empty while the race rests
        self._unsaved_pairs: dict[int, int] = {}
        self._timekeeping = RepeatingTask(dependencies.tasks, self._keep_time)

    @property
    def seconds_left(self) -> float:
        return max(0, self._seconds - self._clock.seconds) if self.open else 0

    async def place(self, pairs: int) -> PlaceSoFar:
        """Of someone who has taken so many pairs, and has not finished."""
        if not self._pairs:
            saved = await attempts.pairs_taken(self._dependencies.db, self.race)
            self._pairs = saved | self._unsaved_pairs | self._pairs
        ahead = sum(taken > pairs for taken in self._pairs.values())
        return PlaceSoFar(1 + ahead, len(self._pairs))

    def note_progress(self, table: Table) -> None:
        """Notes a player's pairs, which are saved with the clock and not with each tap."""
        seat = table.saved.game.seats[0]
        if not seat.flips:
            return
        self._unsaved_pairs[table.key.id], self._played = seat.round.pairs, True
        if self._pairs:
            self._pairs[table.key.id] = seat.round.pairs
        if self._resting or (self.race.duel and table.finished):
            self._set_clock()

    def note_ended(self, *, cut_short: bool = False) -> None:
        """Call it when the race has been ended in the database.

        If it was `cut_short`, nobody wins what an open board could still have won.
        """
        self.open, self._cut_short = False, cut_short
        self._set_clock()

    def note_changed(self) -> None:
        """Call it when a name has gone from the database, which may also have ended a duel."""
        self._set_clock()
        self._publisher.update()

    def saving_changed(self) -> None:
        if self._uptime.can_save:
            self._seconds = max(self._seconds, self._clock.seconds + _SECONDS_AFTER_TROUBLE)
        self._set_clock()
        self._show_changes()

    def set_online(self, online: bool) -> None:
        if online != self._online:
            self._online = online
            self._set_clock(keep_time=not self._can_wait)
            self._show_changes()

    def message_posted(self, message_id: int, height: int) -> None:
        if self.open and self._display.pushed_up(message_id, height):
            self._publisher.update()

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
        self._cut_short |= self.open
        self._abandoned, self.open = True, False
        if not self.race.ended:
            self._timekeeping.run_now()
            return
        with suppress(StoreError):  # the next start closes it
            await self._close()

    async def show(self) -> None:
        race, was_posted, played = self.race, self._display.posted, self._played
        if not was_posted:
            self._set_clock()
        ends_at, self._played = self.ends_at, False
        try:
            await self._display.show(race, ends_at, played=played)
            self._result_shown, self._shown_end = race.ended, ends_at
        finally:
            if not was_posted:
                self._set_clock()

    def attempted(self) -> None:
        # A race that people can join goes on without its progress.
        needed = self.race.ended or not self._display.posted or self._publisher.gone
        if self._result_shown or (needed and self._publisher.lost):
            self._dependencies.tasks.start(self.give_up())

    def _show_changes(self) -> None:
        """Call it when the clock has been stopped for some time."""
        if not self._online:
            self._delay.clear()
        elif self._can_wait:
            self._delay.set(time.monotonic() + self._delay_seconds, self._after_delay)
        else:
            self._publisher.update_now(new_tries=True)

    @property
    def _can_wait(self) -> bool:
        lasts = self.race.days and self.seconds_left > self._delay_seconds
        return bool(lasts) and not self._publisher.failing

    def _after_delay(self) -> None:
        self._set_clock()
        if self._shown_end != self.ends_at:
            self._publisher.update()

    def _set_clock(self, *, keep_time: bool = True) -> None:
        ends_at = self._dependencies.now() + self.seconds_left
        if not self.race.days or abs(ends_at - self.ends_at) > _EXACT_SECONDS:
            self.ends_at = ends_at
        waiting = self.open and not (self._display.posted or self.race.days)
        running = self._online and self._uptime.can_save and not (waiting or self.race.ended)
        self._resting = not keep_time
        self._clock.run(running)
        if (running and keep_time) or (self._abandoned and not self.race.ended):
            self._timekeeping.run_now()
        else:
            self._timekeeping.stop()

    async def _keep_time(self) -> float:
        changed = bool(self._unsaved_pairs) or not self.race.days
        try:
            if self.open and await self._is_over():
                self.open = False
            if changed or not self.open:
                await self._save()
            if not self.open:
                await self._end()
        except StoreError:
            self._uptime.saving_failed()
            return _SAVE_SECONDS
        if not changed and not self._unsaved_pairs:
            self._resting, self._pairs = True, {}
            return self.seconds_left
        if self.open:
            self._publisher.update()
        return min(_SAVE_SECONDS, self.seconds_left)

    async def _is_over(self) -> bool:
        if self.race.duel:  # its last move ends it, in the same transaction
            stored = await deals.load(self._dependencies.db, self.race.guild_id, self.race.id)
            if stored is None or stored.ended:
                return True
        if not is_due(time.monotonic() + self.seconds_left):
            return False
        if await self._dependencies.gateway_is_alive(self.race.guild_id) and self._uptime.can_save:
            return True
        self._seconds = self._clock.seconds + _SECONDS_AFTER_TROUBLE
        self._set_clock()
        return False

    async def _save(self) -> None:
        pairs = dict(self._unsaved_pairs)
        async with self._dependencies.db.transaction() as tx:
            if not (self.race.days and self.open):
                await live.save_clock(tx, self.race.id, self.seconds_left)
            await attempts.save_pairs(tx, pairs)
        self._unsaved_pairs = dict(self._unsaved_pairs.items() - pairs.items())

    async def _end(self) -> None:
        """Makes the result final, and then shows it on the unfinished boards and in the channel."""
        db, tables = self._dependencies.db, []
        for attempt_id in await attempts.unfinished(db, self.race):
            if table := await self._registry.get(attempt_id):
                tables.append(table)
        pairs = {table.key.id: table.saved.game.seats[0].round.pairs for table in tables}
        async with db.transaction() as tx:
            await attempts.save_pairs(tx, pairs)
            if self._cut_short and (open_boards := [each for each in tables if not each.finished]):
                await attempts.note_cut_short(tx, self.race, min(map(_best_possible, open_boards)))
            await deals.end(tx, self.race)
        for table in tables:
            with suppress(Refused):  # its next tap shows the result anyway
                async with table.lock() as saved:
                    await saved.play(Stop())
        self.race = replace(self.race, ended=True)
        self._set_clock()
        if self._abandoned:
            await self._close()
        else:  # the result gets every try, even if the progress was refused
            self._show_changes()

    async def _close(self) -> None:
        await attempts.delete_boards(self._dependencies.db, self.race)
        await live.remove(self._dependencies.db, self.race.id)
        self._timekeeping.stop()
        self._delay.clear()
        self._on_closed(self.race)


def _best_possible(table: Table) -> int:
    """The turns that a board would score if each turn from now took a pair."""
    game = table.saved.game
    return game.seats[0].round.turns + len(game.lying) // 2
