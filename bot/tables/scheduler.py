"""Keeps one table's time, and calls the table when a timed event is due."""

import time
from collections.abc import Callable, Iterator
from enum import Enum, auto
from math import inf

from bot.game.lobby import LOBBY_SECONDS, Lobby
from bot.game.state import Game
from bot.game.view import Ending, Phase, View
from bot.live.timers import Alarm, Stopwatch, is_due
from bot.tables.dependencies import Dependencies
from bot.tables.display import Scene
from bot.tables.live_board import LiveBoard
from bot.tables.saved_state import SavedState

_RETRY_SECONDS = 5
_LATEST_PING_SECONDS = 30
# A board that chat has buried waits this long for a move, which would take it down anyway.
_BURIED_SECONDS = 2


class TimedEvent(Enum):
    CLOSE_LOBBY = auto()
    MOVE_COMPUTER = auto()
    CORRECT_COUNTDOWN = auto()
    MOVE_BELOW_CHAT = auto()
    PING = auto()
    TIME_OUT = auto()
    OUT_OF_TIME = auto()
    DEAL = auto()
    SUM_UP = auto()
    CLOSE_TABLE = auto()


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
        self.mover_is_active = False  # they have used the board in this turn
        self.buried_at: float | None = None  # infinite once the board has moved for it in this turn
        self._dependencies = dependencies
        self._saved = saved
        self._board = board
        self._opened_at = opened_at
        self._on_due = on_due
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
        if isinstance(scene, View) and self._saved.kind.timed:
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
            self._move_clock, self.buried_at, self.mover_is_active = Stopwatch(), None, False
        if isinstance(state, Game) and _flips(state) != self._flips:
            self._flips, self._move_clock = _flips(state), Stopwatch()
        for clock in (self._clock, self._move_clock):
            clock.run(self.online and self._board.caught_up)
        if self._board.publisher.refusal:  # it may be minutes before the players are back
            self._reset_clocks()
        if coming := self._next():
            self._alarm.set(coming[0], self._on_due)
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
            self._alarm.set(time.monotonic() + _RETRY_SECONDS, self._on_due)

    def stop(self) -> None:
        self._stopped = True
        self._alarm.clear()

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
        coming = min(self._waits(state), key=lambda each: each[0], default=None)
        if coming is None:
            return None
        wait, event = coming
        # Corrected only when it runs out, so that a short outage does not redraw every table.
        wrong = self._wrong_deadline
        if wrong is not None and (left := wrong - self._dependencies.now()) < wait:
            return now + left, TimedEvent.CORRECT_COUNTDOWN
        return now + wait, event

    def _waits(self, game: Game) -> Iterator[tuple[float, TimedEvent]]:
        """What the game does if nobody moves, each with the seconds until then."""
        now, board = time.monotonic(), self._board
        shown_for, until_seen = now - board.shown_at, board.cards_up.all_seen_at - now
        reveal = game.options.reveal_seconds - shown_for
        if game.phase is Phase.OVER:
            # Players want to see the uncovered rebus.
            rebus_shown = game.deal.puzzle and game.ending is Ending.PLAYED_OUT
            yield max(reveal if rebus_shown else 0, until_seen), TimedEvent.SUM_UP
        elif game.mover is None:
            yield max(reveal, until_seen), TimedEvent.DEAL
        elif not game.seats[game.mover].human:
            # Its first card stays up beside its second, so the pause between them can be short.
            pause = self._dependencies.min_reveal_seconds / (1 if game.open_card is None else 2)
            yield pause - shown_for, TimedEvent.MOVE_COMPUTER
        elif self._saved.kind.timed:
            used = self._turn_used(game)
            yield self._time_left(game), TimedEvent.OUT_OF_TIME
            yield game.turn_seconds - used, TimedEvent.TIME_OUT
            if self.mover_is_active or game.open_card is not None:
                return  # the board stays where its mover is using it
            if not self.pinged and len(game.seats) > 1:
                yield min(game.turn_seconds / 3, _LATEST_PING_SECONDS) - used, TimedEvent.PING
            if self.buried_at is not None:
                yield self.buried_at + _BURIED_SECONDS - now, TimedEvent.MOVE_BELOW_CHAT


def _flips(game: Game) -> int:
    return 0 if game.mover is None else game.seats[game.mover].flips
