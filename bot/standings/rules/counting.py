"""Which rounds and games are recorded in the standings, and with what result."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from bot.game.options import Mode, Options
from bot.game.seats import Tally, people
from bot.game.view import Ending, View

FEWEST_TURNS = 3
# A solver wins a point for each pair left, which would be 107 on the largest table.
MOST_FOR_SOLVING = 12


class Verdict(StrEnum):
    """Whether a game's win and ratings are recorded and, if they are not, the reason."""

    COUNTS = "counts"
    SOLO = "solo"
    COMPUTERS = "computers"
    KICKED = "kicked"
    UNFINISHED = "unfinished"
    TOO_SHORT = "too_short"


class Outcome(StrEnum):
    WON = "won"
    SHARED = "shared"
    LOST = "lost"
    LEFT = "left"


class Solo(NamedTuple):
    """A solo game's score. The lesser of two is the better."""

    turns: int
    millis: int


def counted_round(view: View, *, cut_short: bool = False) -> dict[int, Tally]:
    """What the round that has just ended adds to the record of each person who played it."""
    if len(people(view.seats)) < 2 and not cut_short:
        return {}
    return {
        index: _with_solving_limited(seat.round) if view.rules_version >= 2 else seat.round
        for index, seat in enumerate(view.seats)
        if seat.human and (index in view.contenders or seat.round != Tally())
    }


def _with_solving_limited(tally: Tally) -> Tally:
    return replace(tally, points=min(tally.points, tally.pairs + MOST_FOR_SOLVING))


def verdict(view: View) -> Verdict:
    """For a game that is over. People who left are included, so leaving does not avoid a loss."""
    if len(view.seats) == 1:
        return Verdict.SOLO
    if sum(seat.human for seat in view.seats) < 2:
        return Verdict.COMPUTERS
    if view.kicked:
        return Verdict.KICKED
    if not view.winners:
        return Verdict.UNFINISHED
    return Verdict.TOO_SHORT if _is_too_short(view) else Verdict.COUNTS


def _is_too_short(view: View) -> bool:
    if sum(seat.human and seat.total.turns >= FEWEST_TURNS for seat in view.seats) >= 2:
        return False
    # Points and not pairs, because a solver wins the pairs that are left. It is half of one deal
    # however many rounds there are, or a player could lose a whole round and leave with no loss.
    won, pairs = sum(seat.points for seat in view.seats), view.options.cards // 2
    return view.rules_version < 2 or 2 * won < pairs


def outcome(view: View, seat: int) -> Outcome:
    if seat in view.winners:
        return Outcome.WON if len(view.winners) == 1 else Outcome.SHARED
    return Outcome.LOST if view.seats[seat].present else Outcome.LEFT


def solo_score(view: View) -> Solo | None:
    """None unless one player cleared the table. The show can end early, so it has no score."""
    if (
        len(view.seats) > 1
        or view.ending is not Ending.PLAYED_OUT
        or view.options.mode is Mode.SHOW
    ):
        return None
    # Counts the turns begun, so that turning one card and then timing out still costs a turn.
    return Solo(view.turn, view.seats[0].total.millis)


def challenge(options: Options) -> str:
    """A key that is equal for solo games with the same cards and matching rule, in any layout."""
    pack: object = options.pack if options.has_suits else options.pairs
    if options.has_server_pack:
        pack = f"{options.pack}:{options.pairs}"
    return f"{pack} {options.decks} {options.jokers:d} {options.matching} {options.rounds}"


def is_classic(options: Options) -> bool:
    """Whether a solo game with these options belongs on the leaderboard."""
    return challenge(options) == challenge(Options())
