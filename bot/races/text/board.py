"""The text above a private board. It always has four lines, so that the buttons never move."""

from bot.game.view import View
from bot.races.rules.racing import GRACE_SECONDS, PlaceSoFar, RaceKind
from bot.races.store.records import Race
from bot.races.text.standings import title
from bot.text.board import timestamp, what_happened
from bot.text.catalogue import Words
from bot.text.figures import DOT, small


def private_board_text(
    words: Words,
    race: Race,
    view: View,
    closes_at: float | None,
    now: float,
    place: PlaceSoFar | None,
) -> str:
    """Par is left out, because it depends on the cards that are face down."""
    heading, taken = f"**{title(words, race)}**", view.seats[0].total
    if closes_at and race.seconds:
        heading += DOT + words("race.ends", when=timestamp(closes_at))
    elif closes_at and closes_at - now <= GRACE_SECONDS:
        heading += DOT + words("daily.closes", when=timestamp(closes_at))
    if view.seats[0].flips:
        news = what_happened(words, view, "")
    elif race.kind is RaceKind.PRACTICE:
        news = [words("practice.first_tap"), small(words("practice.first_tap.aim"))]
    else:
        news = [words("race.first_tap"), small(words("race.first_tap.luck"))]
    facts = [
        words("race.turn", turn=taken.turns + (len(view.face_up) < 2)),
        words("board.pairs_left", count=race.options.pairs - taken.pairs),
    ]
    if place and place.players > 1 and taken.pairs:
        facts.append(words("race.place", **place._asdict()))
    elif place and place.players > 1:
        facts.append(words("race.players", count=place.players))
    return "\n".join([heading, *news, small(*facts)])
