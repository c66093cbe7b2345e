"""What a game does next if nobody moves, and when."""

from enum import Enum, auto

from bot.game.state import Game
from bot.game.view import Ending, Event, Phase
from bot.tables.kinds import TIMED, Timing

_LATEST_PING_SECONDS = 30
_SHOW_PAIR_SECONDS = 2


class TimedEvent(Enum):
    CLOSE_LOBBY = auto()
    SETTLE_PAIR = auto()
    MOVE_COMPUTER = auto()
    CORRECT_COUNTDOWN = auto()
    PING = auto()
    TIME_OUT = auto()
    OUT_OF_TIME = auto()
    DEAL = auto()
    SUM_UP = auto()
    CLOSE_TABLE = auto()


def next_event(
    game: Game,
    *,
    pair_up: bool,
    shown_for: float,
    owed_for: float,
    turn_used: float,
    time_left: float,
    pinged: bool,
    pace: float,
    timing: Timing = TIMED,
) -> tuple[float, TimedEvent] | None:
    """The seconds from now and the event, for a board that was shown `shown_for` seconds ago.

    Its cards are owed `owed_for` more seconds, and the mover has `time_left` of their own time.
    `pace` is the time between a computer's turns.
    """
    reveal = game.options.reveal_seconds - shown_for
    if game.phase is Phase.OVER:
        # Players want to see the uncovered rebus.
        rebus_shown = game.deal.puzzle and game.ending is Ending.PLAYED_OUT
        return max(reveal if rebus_shown else 0, owed_for), TimedEvent.SUM_UP
    if game.mover is None:
        return max(reveal, owed_for), TimedEvent.DEAL
    if game.may_solve:  # the pair covers the pieces of the rebus that the mover wants to see
        reveal = min(reveal, max(pace, _SHOW_PAIR_SECONDS) - shown_for)
    if timing.miss_seconds is not None:
        reveal = timing.miss_seconds - shown_for
        pair_up &= game.news.event is Event.MISSED
    events = [(max(reveal, owed_for), TimedEvent.SETTLE_PAIR)] if pair_up else []
    if not game.seats[game.mover].human:
        # Its first card stays up beside its second, so the pause between them can be short.
        pause = pace if game.open_card is None else pace / 2
        events.append((pause - shown_for, TimedEvent.MOVE_COMPUTER))
    elif timing.turn_limit:
        events.append((time_left, TimedEvent.OUT_OF_TIME))
        events.append((game.turn_seconds - turn_used, TimedEvent.TIME_OUT))
        if not pinged and game.open_card is None and len(game.seats) > 1:
            ping_after = min(game.turn_seconds / 3, _LATEST_PING_SECONDS)
            events.append((ping_after - turn_used, TimedEvent.PING))
    return min(events, key=lambda event: event[0], default=None)
