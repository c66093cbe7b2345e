"""One live table: takes changes one at a time, shows each, and keeps time."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.game.actions import Flip, Stop, TimeOut
from bot.game.labels import Label
from bot.game.lobby import Closing, Lobby
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.game.seats import Computer
from bot.game.state import Game
from bot.game.view import Ending, View
from bot.opponents import choose
from bot.store import tables
from bot.store.database import StoreError
from bot.store.tables import StoredTable, TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.display import NoPermission, Scene, Summary
from bot.tables.frame_queue import FrameQueue
from bot.tables.saved_state import SavedState
from bot.tables.scheduler import Scheduler
from bot.tables.timed_events import TimedEvent

# More than twelve players could honestly ask at once; the rest of a flood is turned away.
_MOST_QUEUED = 32


class Table:
    """`bot.tables.requests` has what players may ask of one."""

    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        stored: StoredTable,
        closed: Callable[[TableKey], None],
    ) -> None:
        self.key = saved.key
        self.saved = saved
        self._dependencies = dependencies
        self._on_closed = closed
        self._display = dependencies.display(self.key, stored.message_ids)
        self._screen = FrameQueue(dependencies, self, self._current())
        self._time = Scheduler(dependencies, saved, self._screen, stored.opened_at, self._ring)
        self._lock = asyncio.Lock()  # first come, first served
        self._queued = 0
        self._shown_step = stored.shown
        self._moved_at = time.monotonic()
        self._closed = False

    @property
    def options(self) -> Options:
        return self.saved.state.options

    @property
    def view(self) -> View | None:
        """The game as it stands, with any finished pair put away."""
        state = self.saved.state
        return state.view().settled() if isinstance(state, Game) else None

    @property
    def finished(self) -> bool:
        """Whether the channel is free, although the last message may be still to come."""
        state = self.saved.state
        return self._closed or bool(state.closed if isinstance(state, Lobby) else state.ending)

    @property
    def lacks_permission(self) -> bool:
        return self._screen.lacks_permission

    async def open(self, unshown: list[View], left_at: float) -> None:
        """Puts the table on show. A pair that an earlier process left up has been so `left_at`."""
        scene = self._current()
        if isinstance(scene, Lobby):
            self._present(scene)
            await self._do_chore()  # it may have lapsed meanwhile
            return
        for view in unshown:
            self._screen.add(view, reveals=True)
        if isinstance(scene, View) and not unshown:
            self._screen.hold(scene, left_at)
            # The summary may be up already, and should not turn back into a board.
            summed_up = scene.ending and scene.step == self._shown_step
            scene = Summary(scene) if summed_up else scene.settled()
        if scene not in unshown:
            self._present(scene)

    @asynccontextmanager
    async def queue(self) -> AsyncIterator[SavedState]:
        """Waits for this table's turn to change. Nothing in the block may wait for Discord."""
        if self._queued >= _MOST_QUEUED:
            raise Refused("busy")
        self._queued += 1
        try:
            async with self._lock:
                if self._closed:
                    raise Refused("stale")
                if self._dependencies.tasks.closed:
                    raise Refused("restarting")
                before = self.saved.state
                try:
                    yield self.saved
                except StoreError:
                    self._time.restart_turn_clock()
                    raise
                if self.saved.state is not before:
                    scene = self._current()
                    new_cards = isinstance(scene, View) and scene.news.event.turns_a_card
                    self._present(scene, new_cards=new_cards)
        finally:
            self._queued -= 1

    async def flip(self, seat: int, labels: tuple[Label, ...]) -> None:
        """Call it from the queue."""
        if self._screen.backed_up and seat == self.saved.game.mover:
            raise Refused("too_fast")
        now = time.monotonic()
        await self.saved.play(Flip(seat, labels, round(1000 * (now - self._moved_at))))
        self._moved_at = now
        self._dependencies.flips += 1

    def redraw(self) -> None:
        """Shows the board again, or tries again if it was barred."""
        if self.lacks_permission:
            self._screen.resume()
        elif not self._closed:  # even behind a picture on its way, which may be lost already
            self._present(self._screen.latest)

    def set_online(self, online: bool) -> None:
        """While moves cannot be heard, nothing happens by itself."""
        if online != self._time.online:
            self._time.online = online
            self._moved_at = time.monotonic()
            self._time.restart_turn_clock()

    async def anonymise(self, user_id: int) -> None:
        async with self._lock:
            if self.saved.anonymise(user_id) and self.view and not self.finished:
                self._present(self.view)

    async def show(self, scene: Scene) -> None:
        try:
            await self._display.show(scene, self._time.announce(scene))
        except Exception as error:
            self._moved_at = time.monotonic()
            if isinstance(error, NoPermission):  # it may be minutes before the players are back
                self._time.restart_turn_clock()
            raise

    async def shown(self, scene: Scene) -> None:
        if isinstance(scene, Summary) or (isinstance(scene, Lobby) and scene.closed):
            await self._close()
            return
        if isinstance(scene, View) and scene.step > self._shown_step:
            self._shown_step, self._time.shown_at = scene.step, time.monotonic()
            if not scene.face_up:  # a new deal, say: the wait for it was not the mover's time
                self._moved_at = self._time.shown_at
            with suppress(StoreError):  # at worst a restart shows the same cards again
                await tables.save_shown(self._dependencies.db, self.key.id, scene.step)
        self._time.plan()

    async def abandon(self) -> None:
        """Ends a table that can no longer be shown."""
        self._screen.stop()
        async with self._lock:
            if self._closed:
                return
            if isinstance(self.saved.state, Game) and not self.finished:
                with suppress(StoreError):
                    await self.saved.play(Stop())
            await self._close()

    async def _close(self) -> None:
        self._closed = True
        self._time.stop()
        self._screen.stop()
        self._on_closed(self.key)
        await self._display.close()
        with suppress(StoreError):  # the next start finds it finished, and closes it again
            await tables.remove(self._dependencies.db, self.key.id)

    def _current(self) -> Scene:
        state = self.saved.state
        if isinstance(state, Lobby):
            return state
        cut_short = state.ending not in (None, Ending.PLAYED_OUT)
        return Summary(state.view()) if cut_short else state.view()

    def _present(self, scene: Scene, *, new_cards: bool = False) -> None:
        self._screen.add(scene, reveals=new_cards)
        self._time.plan()

    def _ring(self) -> None:
        self._dependencies.tasks.start(self._do_chore())

    async def _do_chore(self) -> None:
        """Decided afresh in the queue, so a move that beat the alarm to it wins."""
        try:
            if (
                self._time.due() in (TimedEvent.PING, TimedEvent.TIME_OUT)
                and not await self._display.gateway_is_alive()
            ):
                self._time.restart_turn_clock()  # they may well have moved
            async with self.queue():
                if event := self._time.due():
                    await self._do(event)
            self._time.plan()
        except Exception as error:
            self._time.ring_later()
            if not isinstance(error, Refused):
                raise

    async def _do(self, event: TimedEvent) -> None:
        saved = self.saved
        if event is TimedEvent.CLOSE_LOBBY:
            await saved.change_lobby(replace(saved.lobby, closed=Closing.LAPSED))
            return
        view = saved.game.view()
        if event is TimedEvent.SUM_UP:
            self._present(Summary(view))
        elif event is TimedEvent.SETTLE_PAIR:
            self._present(view.settled())
        elif event is TimedEvent.CORRECT_COUNTDOWN:
            self.redraw()
        elif event is TimedEvent.DEAL:
            await saved.play(await saved.shuffle(view.options))
        elif view.mover is not None:
            player = view.seats[view.mover].player
            if isinstance(player, Computer):
                label = choose(player.level, saved.memory, view, self._dependencies.rng)
                await self.flip(view.mover, (label,))
            elif event is TimedEvent.TIME_OUT:
                await saved.play(TimeOut(view.mover))
            elif player.id is not None:
                self._time.clock.pinged = True
                self._dependencies.tasks.start(self._display.ping(player.id))
