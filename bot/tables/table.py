"""One live table: takes changes one at a time, shows each, and keeps time."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from math import inf

from bot.game.actions import Abandon, Flip, OutOfTime, TimeOut
from bot.game.labels import Label
from bot.game.lobby import Closing, Lobby
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.game.seats import Computer
from bot.game.state import Game
from bot.game.view import View
from bot.live.channel_events import Listener
from bot.live.publisher import FirstPost, Publisher
from bot.opponents import choose
from bot.store import tables
from bot.store.database import StoreError
from bot.store.tables import StoredTable, TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.display import InChannel
from bot.tables.live_board import LiveBoard
from bot.tables.saved_state import SavedState
from bot.tables.scheduler import Scheduler, TimedEvent

# This is more than a full table sends at once. Further requests are refused.
_MOST_QUEUED = 32
# Turns whose cards are up together. No thumb is so fast, and a text board could not name more.
_MOST_TURNS_UP = 30


class Table(Listener):
    """`bot.tables.requests` and `bot.tables.taps` have what players may ask of one.

    A table sends nothing and keeps no time until `wake` is called or it is changed. The `later`
    views have the cards that an earlier process turned, and that have not had their time.
    """

    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        stored: StoredTable,
        closed: Callable[[TableKey], None],
        later: Sequence[View] = (),
    ) -> None:
        self.key = saved.key
        self.saved = saved
        self.display = saved.kind.display(self.key, stored.message_ids)
        self.awake = False
        self.on_finish: Callable[[], None] | None = None  # called after the last action is saved
        self._dependencies = dependencies
        self._on_closed = closed
        self._publisher = Publisher(dependencies.tasks, self, "A board")
        self.board = LiveBoard(
            dependencies, saved, self.display, self._publisher, stored.down_step, later
        )
        self._scheduler = Scheduler(
            dependencies, saved, self.board, stored.opened_at, self._start_timed_event
        )
        self._lock = asyncio.Lock()  # changes are made in the order in which they arrive
        self._queued = 0
        self._moved_at = time.monotonic()
        self._closed = False

    @property
    def options(self) -> Options:
        return self.saved.state.options

    @property
    def view(self) -> View | None:
        """The game as it is now, with any finished pair taken or turned back."""
        state = self.saved.state
        return state.view().settled() if isinstance(state, Game) else None

    @property
    def finished(self) -> bool:
        """Whether the channel is free, although the last message may be still to come."""
        state = self.saved.state
        return self._closed or bool(state.closed if isinstance(state, Lobby) else state.ending)

    @property
    def move_millis(self) -> int:
        """What the mover's next action takes from their own time."""
        return self._scheduler.move_millis

    @property
    def refusal(self) -> Refused | None:
        """Why Discord does not show the board, if it does not."""
        return self._publisher.refusal

    @property
    def first_post(self) -> FirstPost:
        return self._publisher.first_post

    async def wake(self) -> None:
        """Brings the channel's board up to date and starts the clock, if that is not done yet."""
        if not self.awake:
            self._wake()
            if isinstance(self.saved.state, Lobby):
                await self._run_timed_event()  # the lobby's time may be over

    @asynccontextmanager
    async def lock(self) -> AsyncIterator[SavedState]:
        """Waits until this table may be changed. Nothing in the block may wait for Discord."""
        if self._queued >= _MOST_QUEUED:
            raise Refused("busy")
        self._queued += 1
        try:
            async with self._lock:
                if self._closed:
                    raise Refused("stale")
                if self._dependencies.tasks.closed:
                    raise Refused("restarting")
                self._wake()
                before = self.saved.state
                try:
                    yield self.saved
                except StoreError:
                    self._scheduler.restart_turn_clock()
                    raise
                if self.saved.state is not before:
                    self.board.note_change()
                    self._scheduler.plan()
                    if self.on_finish and self.finished:
                        self.on_finish()
        finally:
            self._queued -= 1

    async def flip(self, seat: int, labels: tuple[Label, ...]) -> None:
        """Turns cards for the player in `seat`. Call it inside `lock`."""
        if len(self.board.cards_up) >= _MOST_TURNS_UP and seat == self.saved.game.mover:
            raise Refused("too_fast")
        now = time.monotonic()
        if self.saved.game.seconds_left is None:
            millis = round(1000 * (now - max(self._moved_at, self.board.hidden_until)))
        else:
            millis = self.move_millis
        await self.saved.play(Flip(seat, labels, millis))
        self._moved_at = now
        self._dependencies.flips += 1

    def redraw(self) -> None:
        """Shows the board again, or tries again if Discord refused it."""
        self.awake = True
        if self.refusal:
            self._publisher.update_now()
        else:
            self._publisher.update()

    async def show(self) -> None:
        await self.board.show(self._scheduler.deadline_for)

    def attempted(self) -> None:
        self._scheduler.plan()

    def set_online(self, online: bool) -> None:
        """While the bot cannot receive moves, nothing happens by itself."""
        if online != self._scheduler.online:
            self._scheduler.online = online
            self._moved_at = time.monotonic()
            if self.awake:
                self._scheduler.restart_turn_clock()

    def note_mover_is_active(self) -> None:
        """The mover is using the board, so neither a reminder nor chat moves it."""
        self._scheduler.mover_is_active = True

    def message_posted(self, message_id: int, height: int) -> None:
        self._in_channel.message_posted(message_id, height)
        if self.awake and self._scheduler.buried_at is None and self._in_channel.is_buried:
            self._scheduler.buried_at = time.monotonic()
            self._scheduler.plan()

    def messages_deleted(self, message_ids: set[int]) -> None:
        if self._in_channel.messages_deleted(message_ids):
            self.redraw()

    def permissions_changed(self) -> None:
        if self.awake and (self._in_channel.permissions_changed() or self.refusal):
            self.redraw()

    async def channel_lost(self) -> None:
        self._publisher.gone = True
        if self.board.needs_channel:
            self._scheduler.plan()
        else:
            await self.abandon()

    async def move(self, channel_id: int) -> TableKey:
        """Saves its new channel, and stops. The registry then loads it again."""
        async with self.lock():
            await tables.move(self._dependencies.db, self.key, channel_id)
            self.board.stop()
            self._close()
        return self.key._replace(channel_id=channel_id)

    async def anonymise(self, user_id: int) -> None:
        async with self._lock:
            if self._closed:
                return
            was_finished = self.finished
            if await self.saved.anonymise(user_id) and self.awake and not was_finished:
                self._publisher.update()

    async def abandon(self) -> None:
        """Closes the table without showing anything more. A game in progress ends."""
        self.board.stop()
        async with self._lock:
            if self._closed:
                return
            if isinstance(self.saved.state, Game) and not self.finished:
                with suppress(StoreError):
                    await self.saved.play(Abandon())
            self._close()
            if self.on_finish:
                self.on_finish()
            if isinstance(self.display, InChannel):
                await self.display.close(self.refusal if self._publisher.lost else None)
            with suppress(StoreError):  # the next start finds it finished, and closes it again
                await tables.remove(self._dependencies.db, self.key.id)

    @property
    def _in_channel(self) -> InChannel:
        assert isinstance(self.display, InChannel)
        return self.display

    def _close(self) -> None:
        self._closed = True
        self._scheduler.stop()
        self._on_closed(self.key)

    def _wake(self) -> None:
        if not self.awake:
            self.awake = True
            if self.key.channel_id is not None:  # a private board waits for a tap
                self._publisher.update()
                self._scheduler.plan()

    def _start_timed_event(self) -> None:
        self._dependencies.tasks.start(self._run_timed_event())

    async def _run_timed_event(self) -> None:
        """What is due is decided again inside `lock`, so a move that arrived first counts."""
        due = self._scheduler.due()
        if due is TimedEvent.CLOSE_TABLE:
            await self.abandon()
            return
        try:
            waits_for_mover = due in (TimedEvent.PING, TimedEvent.TIME_OUT, TimedEvent.OUT_OF_TIME)
            if waits_for_mover and not await self._dependencies.gateway_is_alive(self.key.guild_id):
                self._scheduler.restart_turn_clock()  # their move may have been lost
            async with self.lock():
                if event := self._scheduler.due():
                    await self._do(event)
            self._scheduler.plan()
        except Exception as error:
            self._scheduler.retry_later()
            if not isinstance(error, Refused):
                raise

    async def _do(self, event: TimedEvent) -> None:
        saved = self.saved
        if event is TimedEvent.CLOSE_TABLE:  # it became due meanwhile, and is planned again
            return
        if event is TimedEvent.CLOSE_LOBBY:
            await saved.change_lobby(replace(saved.lobby, closed=Closing.LAPSED))
            return
        view = saved.game.view()
        if event is TimedEvent.SUM_UP:
            self.board.sum_up()
        elif event is TimedEvent.MOVE_BELOW_CHAT:
            self._scheduler.buried_at = inf if self._in_channel.is_buried else None
            if self._in_channel.is_buried:
                self._in_channel.move_below_chat()
                self.redraw()
        elif event is TimedEvent.CORRECT_COUNTDOWN:
            self._scheduler.countdown_corrected()
            self.redraw()
        elif event is TimedEvent.DEAL:
            await saved.play(await saved.shuffle(view.options))
        elif view.mover is not None:
            player = view.seats[view.mover].player
            if isinstance(player, Computer):
                label = choose(player.level, saved.memory, view, self._dependencies.rng)
                await self.flip(view.mover, (label,))
            elif event is TimedEvent.TIME_OUT:
                await saved.play(TimeOut(view.mover, self.move_millis))
            elif event is TimedEvent.OUT_OF_TIME:
                await saved.play(OutOfTime(view.mover))
            elif player.id is not None:
                self._scheduler.pinged = True
                self.board.ping()
