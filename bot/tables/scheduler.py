"""Keeps one table's time, and calls the table when a timed event is due."""

import time
from collections.abc import Callable

from bot.game.lobby import LOBBY_SECONDS, Lobby
from bot.game.state import Game
from bot.game.view import View
from bot.tables.clock import TurnClock
from bot.tables.dependencies import Dependencies
from bot.tables.display import Scene
from bot.tables.frame_queue import FrameQueue
from bot.tables.saved_state import SavedState
from bot.tables.timed_events import TimedEvent, next_event
from bot.tables.timers import Alarm, is_due

_RETRY_SECONDS = 5


class Scheduler:
    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        frames: FrameQueue,
        opened_at: float,
        on_due: Callable[[], None],
    ) -> None:
        self._dependencies = dependencies
        self._saved = saved
        self._frames = frames
        self._opened_at = opened_at
        self._on_due = on_due
        self._alarm = Alarm()
        self._stopped = False
        self._shown_deadline: float | None = None
        self._wrong_deadline: float | None = None  # the same, once the turn's clock has restarted
        self.clock = TurnClock()
        self.online = True
        frames.clock = self

    @property
    def min_reveal_seconds(self) -> float:
        """The minimum is for the other players, so someone who plays alone never waits."""
        state = self._saved.state
        several = isinstance(state, Game) and len(state.seats) > 1
        applies = several and self._saved.kind.timing.min_reveal
        return self._dependencies.min_reveal_seconds if applies else 0

    def deadline_for(self, scene: Scene) -> float | None:
        """When the lobby or the turn in `scene` ends. Called just before `scene` is shown."""
        state = self._saved.state
        self._shown_deadline = self._wrong_deadline = None
        if isinstance(scene, Lobby):
            return self._lobby_deadline()
        current = isinstance(scene, View) and isinstance(state, Game) and scene.step == state.step
        if current and self._saved.kind.timing.turn_limit:
            game = self._saved.game
            left = game.turn_seconds - self.clock.used(game.turn)
            self._shown_deadline = self._dependencies.now() + left
        return self._shown_deadline

    def due(self) -> TimedEvent | None:
        coming = self._next()
        return coming[1] if coming and is_due(coming[0]) else None

    def plan(self) -> None:
        """Sets the turn's clock and the alarm to suit the table as it now is."""
        state = self._saved.state
        if isinstance(state, Game) and self.online and self._frames.caught_up:
            self.clock.run(state.turn)
        else:
            self.clock.pause()
        if self._frames.cannot_show:  # it may be minutes before the players are back
            self.clock.restart()
        if coming := self._next():
            self._alarm.set(coming[0], self._on_due)
        else:
            self._alarm.clear()

    def restart_turn_clock(self) -> None:
        """Gives the mover a whole turn again, after a problem that they did not cause."""
        self.clock.restart()
        self._wrong_deadline = self._shown_deadline
        self.plan()

    def retry_later(self) -> None:
        if not self._stopped:
            self._alarm.set(time.monotonic() + _RETRY_SECONDS, self._on_due)

    def stop(self) -> None:
        self._stopped = True
        self._alarm.clear()

    def _lobby_deadline(self) -> float:
        return (self._saved.joined_at or self._opened_at) + LOBBY_SECONDS

    def _next(self) -> tuple[float, TimedEvent] | None:
        state, scene, now = self._saved.state, self._frames.latest, time.monotonic()
        if self._stopped:
            return None
        if self._frames.ended:
            return now, TimedEvent.CLOSE_TABLE
        if not self.online:
            return None
        if isinstance(state, Lobby):
            lapse = now + self._lobby_deadline() - self._dependencies.now()
            return None if state.closed else (lapse, TimedEvent.CLOSE_LOBBY)
        if not (self._frames.caught_up and isinstance(scene, View)):
            return None
        coming = next_event(
            state,
            pair_up=len(scene.face_up) == 2,
            shown_for=now - self._frames.shown_at,
            turn_used=self.clock.used(state.turn),
            pinged=self.clock.pinged,
            pace=self._dependencies.min_reveal_seconds,
            timing=self._saved.kind.timing,
        )
        if coming is None:
            return None
        wait, event = coming
        # Corrected only when it runs out, so that a short outage does not redraw every table.
        wrong = self._wrong_deadline
        if wrong is not None and (left := wrong - self._dependencies.now()) < wait:
            return now + left, TimedEvent.CORRECT_COUNTDOWN
        return now + wait, event
