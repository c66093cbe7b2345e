"""Keeps one table's time, and rings when it has something to do by itself."""

import time
from collections.abc import Callable

from bot.game.lobby import LOBBY_SECONDS, Lobby
from bot.game.state import Game
from bot.game.view import View
from bot.tables.alarm import Alarm, is_due
from bot.tables.clock import TurnClock
from bot.tables.dependencies import Dependencies
from bot.tables.display import Scene
from bot.tables.frame_queue import FrameQueue
from bot.tables.saved_state import SavedState
from bot.tables.timed_events import TimedEvent, next_event

_RETRY_SECONDS = 5


class Scheduler:
    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        screen: FrameQueue,
        opened_at: float,
        ring: Callable[[], None],
    ) -> None:
        self._dependencies = dependencies
        self._saved = saved
        self._screen = screen
        self._closes_at = opened_at + LOBBY_SECONDS
        self._ring = ring
        self._alarm = Alarm()
        self._stopped = False
        self._announced: float | None = None  # the deadline on show
        self._outdated: float | None = None  # the same, once the turn has been given back
        self.clock = TurnClock()
        self.online = True
        self.shown_at = time.monotonic()  # when the latest step was

    def announce(self, scene: Scene) -> float | None:
        """When the lobby or the turn in `scene`, which is about to be shown, runs out."""
        state = self._saved.state
        self._announced = self._outdated = None
        if isinstance(scene, Lobby):
            return self._closes_at
        if isinstance(scene, View) and isinstance(state, Game) and scene.step == state.step:
            self._announced = (
                self._dependencies.now() + state.turn_seconds - self.clock.used(scene.turn)
            )
        return self._announced

    def due(self) -> TimedEvent | None:
        coming = self._next()
        return coming[1] if coming and is_due(coming[0]) else None

    def plan(self) -> None:
        """Sets the clock and the alarm to suit the table as it now is."""
        state = self._saved.state
        if isinstance(state, Game) and self.online and self._screen.caught_up:
            self.clock.run(state.turn)
        else:
            self.clock.pause()
        if coming := self._next():
            self._alarm.set(coming[0], self._ring)
        else:
            self._alarm.clear()

    def restart_turn_clock(self) -> None:
        """Gives the mover a whole turn again, after trouble that was not their doing."""
        self.clock.restart()
        self._outdated = self._announced
        self.plan()

    def ring_later(self) -> None:
        if not self._stopped:
            self._alarm.set(time.monotonic() + _RETRY_SECONDS, self._ring)

    def stop(self) -> None:
        self._stopped = True
        self._alarm.clear()

    def _next(self) -> tuple[float, TimedEvent] | None:
        state, scene, now = self._saved.state, self._screen.latest, time.monotonic()
        if self._stopped or not self.online:
            return None
        if isinstance(state, Lobby):
            lapse = now + self._closes_at - self._dependencies.now()
            return None if state.closed else (lapse, TimedEvent.CLOSE_LOBBY)
        if not (self._screen.caught_up and isinstance(scene, View)):
            return None
        wait, event = next_event(
            state,
            pair_up=len(scene.face_up) == 2,
            shown_for=now - self.shown_at,
            turn_used=self.clock.used(state.turn),
            pinged=self.clock.pinged,
            pace=self._dependencies.min_reveal_seconds,
        )
        # Put off until it would mislead, so that a short outage does not redraw every table.
        if (
            self._outdated is not None
            and (left := self._outdated - self._dependencies.now()) < wait
        ):
            return now + left, TimedEvent.CORRECT_COUNTDOWN
        return now + wait, event
