"""Which rounds and games go on record, and as what."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.options import Mode, Options
from bot.game.seats import Tally, people
from bot.game.view import Ending, View

FEWEST_TURNS = 3


class Verdict(StrEnum):
    """That a game's win and ratings count, or else why not."""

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


def counted_round(view: View) -> dict[int, Tally]:
    """What the round that has just finished adds to the record, for each person who played it."""
    if len(people(view.seats)) < 2:
        return {}
    return {
        index: seat.round
        for index, seat in enumerate(view.seats)
        if seat.human and (index in view.contenders or seat.round != Tally())
    }


def verdict(view: View) -> Verdict:
    """For a game that is over. Who is still seated is not asked, so leaving dodges no loss."""
    persons = [seat for seat in view.seats if seat.human]
    if len(view.seats) == 1:
        return Verdict.SOLO
    if len(persons) < 2:
        return Verdict.COMPUTERS
    if view.kicked:
        return Verdict.KICKED
    if not view.winners:
        return Verdict.UNFINISHED
    if sum(seat.total.turns >= FEWEST_TURNS for seat in persons) < 2:
        return Verdict.TOO_SHORT
    return Verdict.COUNTS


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
    # Turns begun, not turns completed: else opening a card and timing out would be a free look.
    return Solo(view.turn, view.seats[0].total.millis)


def challenge(options: Options) -> str:
    """Equal for two solo games with the same cards to pair, however they were laid out."""
    pack = options.pack if options.has_suits else options.pairs
    return f"{pack} {options.decks} {options.jokers:d} {options.matching} {options.rounds}"


def is_classic(options: Options) -> bool:
    """Whether a solo game with these options belongs on the leaderboard."""
    return challenge(options) == challenge(Options())
