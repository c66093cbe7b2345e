"""Keeps one table's time, and rings when it has something to do by itself."""

import time
from collections.abc import Callable

from bot.game.lobby import LOBBY_SECONDS, Lobby
from bot.game.state import Game
from bot.game.view import View
from bot.tables.agenda import Chore, next_chore
from bot.tables.alarm import Alarm, is_due
from bot.tables.clock import TurnClock
from bot.tables.house import House
from bot.tables.record import Record
from bot.tables.screen import Screen
from bot.tables.stage import Scene

_RETRY_SECONDS = 5


class Timekeeper:
    def __init__(
        self,
        house: House,
        record: Record,
        screen: Screen,
        opened_at: float,
        ring: Callable[[], None],
    ) -> None:
        self._house = house
        self._record = record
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
        state = self._record.state
        self._announced = self._outdated = None
        if isinstance(scene, Lobby):
            return self._closes_at
        if isinstance(scene, View) and isinstance(state, Game) and scene.step == state.step:
            self._announced = self._house.now() + state.turn_seconds - self.clock.used(scene.turn)
        return self._announced

    def due(self) -> Chore | None:
        coming = self._next()
        return coming[1] if coming and is_due(coming[0]) else None

    def plan(self) -> None:
        """Sets the clock and the alarm to suit the table as it now is."""
        state = self._record.state
        if isinstance(state, Game) and self.online and self._screen.caught_up:
            self.clock.run(state.turn)
        else:
            self.clock.pause()
        if coming := self._next():
            self._alarm.set(coming[0], self._ring)
        else:
            self._alarm.clear()

    def excuse(self) -> None:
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

    def _next(self) -> tuple[float, Chore] | None:
        state, scene, now = self._record.state, self._screen.latest, time.monotonic()
        if self._stopped or not self.online:
            return None
        if isinstance(state, Lobby):
            lapse = now + self._closes_at - self._house.now()
            return None if state.closed else (lapse, Chore.CLOSE_LOBBY)
        if not (self._screen.caught_up and isinstance(scene, View)):
            return None
        wait, chore = next_chore(
            state,
            pair_up=len(scene.face_up) == 2,
            shown_for=now - self.shown_at,
            turn_used=self.clock.used(state.turn),
            nudged=self.clock.nudged,
            pace=self._house.min_reveal_seconds,
        )
        # Put off until it would mislead, so that a short outage does not redraw every table.
        if self._outdated is not None and (left := self._outdated - self._house.now()) < wait:
            return now + left, Chore.CORRECT_COUNTDOWN
        return now + wait, chore
