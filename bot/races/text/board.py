"""The text above a private board. It always has four lines, so that the buttons never move."""

from bot.game.view import View
from bot.races.rules.racing import GRACE_SECONDS
from bot.races.store.records import Race
from bot.races.text.standings import title
from bot.text.board import timestamp, what_happened
from bot.text.catalogue import Words
from bot.text.figures import DOT, small


def private_board_text(words: Words, race: Race, view: View, closes_at: float, now: float) -> str:
    """Par is left out, because it depends on the cards that are face down."""
    heading, taken = f"**{title(words, race)}**", view.seats[0].total
    if race.day is None:
        heading += DOT + words("race.end_time", when=timestamp(closes_at))
    elif closes_at - now <= GRACE_SECONDS:
        heading += DOT + words("daily.closes", when=timestamp(closes_at))
    if view.seats[0].flips:
        news = what_happened(words, view, "")
    else:
        news = [words("race.first_tap"), small(words("race.first_tap.luck"))]
    turn = words("race.turn", turn=taken.turns + (len(view.face_up) < 2))
    left = words("board.pairs_left", count=race.options.pairs - taken.pairs)
    return "\n".join([heading, *news, small(turn, left)])
