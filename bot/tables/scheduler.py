"""Keeps one table's time, and calls the table when a timed event is due."""

import time
from collections.abc import Callable
from math import inf
from weakref import WeakMethod

from bot.game.lobby import LOBBY_SECONDS, Lobby
from bot.game.state import Game
from bot.game.view import View
from bot.live.timers import Alarm, Stopwatch, is_due
from bot.tables.board import LiveBoard
from bot.tables.dependencies import Dependencies
from bot.tables.display import Scene
from bot.tables.saved_state import SavedState
from bot.tables.timed_events import TimedEvent, next_event

_RETRY_SECONDS = 5


class Scheduler:
    """A turn's clock runs only while the mover can see the board and the bot can receive moves."""

    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        board: LiveBoard,
        opened_at: float,
        on_due: Callable[[], None],
    ) -> None:
        self.online = True
        self.pinged = False  # in this turn
        self._dependencies = dependencies
        self._saved = saved
        self._board = board
        self._opened_at = opened_at
        self._on_due = WeakMethod(on_due)  # only an alarm that is set keeps the table in memory
        self._alarm = Alarm()
        self._stopped = False
        self._turn = 0  # the one that `_clock` counts
        self._clock = Stopwatch()
        self._flips = 0  # the mover's, when `_move_clock` started
        self._move_clock = Stopwatch()  # since the turn began, or since its last flip
        self._shown_deadline: float | None = None
        self._wrong_deadline: float | None = None  # the same, once the turn's clock has restarted

    @property
    def move_millis(self) -> int:
        """The time that the mover's next action takes from their own, or 0 if they have none."""
        game = self._saved.game
        return 0 if game.seconds_left is None else round(1000 * self._move_used(game))

    def deadline_for(self, scene: Scene) -> float | None:
        """When the lobby or the turn in `scene` ends. Called just before `scene` is shown."""
        self._shown_deadline = self._wrong_deadline = None
        if isinstance(scene, Lobby):
            return self._lobby_deadline()
        if isinstance(scene, View) and self._saved.kind.timing.turn_limit:
            game = self._saved.game
            left = min(game.turn_seconds - self._turn_used(game), self._time_left(game))
            self._shown_deadline = self._dependencies.now() + left
        return self._shown_deadline

    def due(self) -> TimedEvent | None:
        coming = self._next()
        return coming[1] if coming and is_due(coming[0]) else None

    def plan(self) -> None:
        """Sets the turn's clock and the alarm to suit the table as it now is."""
        state = self._saved.state
        if isinstance(state, Game) and state.turn != self._turn:
            self._turn, self._clock, self.pinged = state.turn, Stopwatch(), False
            self._move_clock = Stopwatch()
        if isinstance(state, Game) and _flips(state) != self._flips:
            self._flips, self._move_clock = _flips(state), Stopwatch()
        for clock in (self._clock, self._move_clock):
            clock.run(self.online and self._board.caught_up)
        if self._board.publisher.refusal:  # it may be minutes before the players are back
            self._reset_clocks()
        if coming := self._next():
            self._set_alarm(coming[0])
        else:
            self._alarm.clear()

    def restart_turn_clock(self) -> None:
        """Gives the mover a whole turn again, after a problem that they did not cause."""
        self._reset_clocks()
        self._wrong_deadline = self._shown_deadline
        self.plan()

    def countdown_corrected(self) -> None:
        self._wrong_deadline = None

    def retry_later(self) -> None:
        if not self._stopped:
            self._set_alarm(time.monotonic() + _RETRY_SECONDS)

    def stop(self) -> None:
        self._stopped = True
        self._alarm.clear()

    def _set_alarm(self, moment: float) -> None:
        if on_due := self._on_due():
            self._alarm.set(moment, on_due)

    def _turn_used(self, game: Game) -> float:
        return self._clock.seconds if game.turn == self._turn else 0

    def _move_used(self, game: Game) -> float:
        same_move = (game.turn, _flips(game)) == (self._turn, self._flips)
        return self._move_clock.seconds if same_move else 0

    def _time_left(self, game: Game) -> float:
        """Of the mover's own time."""
        return inf if game.seconds_left is None else game.seconds_left - self._move_used(game)

    def _reset_clocks(self) -> None:
        self._clock.set(0)
        self._move_clock.set(0)

    def _lobby_deadline(self) -> float:
        return (self._saved.joined_at or self._opened_at) + LOBBY_SECONDS

    def _next(self) -> tuple[float, TimedEvent] | None:
        state, board, now = self._saved.state, self._board, time.monotonic()
        if self._stopped:
            return None
        if board.ended:
            return now, TimedEvent.CLOSE_TABLE
        if not self.online:
            return None
        if isinstance(state, Lobby):
            lapse = now + self._lobby_deadline() - self._dependencies.now()
            return None if state.closed else (lapse, TimedEvent.CLOSE_LOBBY)
        if board.summing_up or not board.caught_up:
            return None
        coming = next_event(
            state,
            pair_up=board.pair_up,
            shown_for=now - board.shown_at,
            owed_for=board.held.owed_until - now,
            turn_used=self._turn_used(state),
            time_left=self._time_left(state),
            pinged=self.pinged,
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


def _flips(game: Game) -> int:
    return 0 if game.mover is None else game.seats[game.mover].flips
