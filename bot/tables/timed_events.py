"""What a game does next if nobody moves, and when."""

from enum import Enum, auto

from bot.game.state import Game
from bot.game.view import Ending, Phase

_LATEST_NUDGE_SECONDS = 30
_GLIMPSE_SECONDS = 2


class TimedEvent(Enum):
    CLOSE_LOBBY = auto()
    SETTLE_PAIR = auto()
    MOVE_COMPUTER = auto()
    CORRECT_COUNTDOWN = auto()
    PING = auto()
    TIME_OUT = auto()
    DEAL = auto()
    SUM_UP = auto()


def next_event(
    game: Game, *, pair_up: bool, shown_for: float, turn_used: float, pinged: bool, pace: float
) -> tuple[float, TimedEvent]:
    """The seconds from now and the chore, for a board that has been up `shown_for` seconds."""
    reveal = game.options.reveal_seconds - shown_for
    if game.phase is Phase.OVER:
        # The uncovered rebus deserves a look. The screen itself holds a last pair up.
        admire = game.deal.puzzle and game.ending is Ending.PLAYED_OUT
        return reveal if admire else 0, TimedEvent.SUM_UP
    if game.mover is None:
        return reveal, TimedEvent.DEAL
    if game.may_solve:  # the pair lies on the very pieces that its taker wants to see
        reveal = min(reveal, max(pace, _GLIMPSE_SECONDS) - shown_for)
    events = [(reveal, TimedEvent.SETTLE_PAIR)] if pair_up else []
    if not game.seats[game.mover].human:
        # Its first card stays up beside its second, so the pause between them can be short.
        pause = pace if game.open_card is None else pace / 2
        events.append((pause - shown_for, TimedEvent.MOVE_COMPUTER))
    else:
        events.append((game.turn_seconds - turn_used, TimedEvent.TIME_OUT))
        if not pinged and game.open_card is None and len(game.seats) > 1:
            patience = min(game.turn_seconds / 3, _LATEST_NUDGE_SECONDS)
            events.append((patience - turn_used, TimedEvent.PING))
    return min(events, key=lambda event: event[0])
