"""The text behind a summary's `Details`: how each seat played, and what counted."""

from collections.abc import Iterator

from bot.game.options import Mode
from bot.game.seats import Tally, people
from bot.game.view import Event, View
from bot.standings.rules import counting
from bot.standings.rules.counting import Verdict
from bot.standings.rules.totals import PROVISIONAL_GAMES
from bot.standings.store.rating import MOST_FROM_ONE
from bot.standings.store.recaps import Recap
from bot.standings.text import figures
from bot.standings.text.summary import best_first, placed_name
from bot.text.catalogue import Words
from bot.text.figures import DOT, signed, small, tenths
from bot.text.limits import MOST_CHARACTERS


def details_text(words: Words, view: View, recap: Recap, par: float | None) -> list[str]:
    """One message, or two if twelve long names do not fit. `par` is given for a solo score."""
    seats = "\n".join(line for seat in best_first(view) for line in _seat(words, view, recap, seat))
    notes = "\n".join(_solo_notes(words, view, par) if par else _notes(words, view, recap))
    whole = f"{seats}\n\n{notes}"
    return [whole] if len(whole.encode("utf-16-le")) // 2 <= MOST_CHARACTERS else [seats, notes]


def _seat(words: Words, view: View, recap: Recap, seat: int) -> Iterator[str]:
    name = placed_name(words, view, seat)
    if rated := recap.ratings.get(seat):
        rating = figures.rating(rated.rating, rated.provisional)
        name += DOT + words("summary.rating", rating=rating, change=signed(rated.change))
    yield name
    if parts := list(_play(words, view.seats[seat].total)):
        yield small(*parts)


def _play(words: Words, tally: Tally) -> Iterator[str]:
    if tally.chances:
        yield words("summary.recall", percent=round(100 * tally.recalled / tally.chances))
    if tally.lucky:
        yield words("summary.lucky", count=tally.lucky)
    if tally.longest_run > 1:
        yield words("summary.run", run=tally.longest_run)


def _solo_notes(words: Words, view: View, par: float) -> Iterator[str]:
    yield words("summary.solo.perfect", turns=tenths(words, par))
    ranked = counting.is_classic(view.options)
    yield words("summary.solo.ranked" if ranked else "summary.solo.unranked")


def _notes(words: Words, view: View, recap: Recap) -> Iterator[str]:
    """Lines that say what counted, and why anything did not."""
    verdict = counting.verdict(view)
    notes = []
    if verdict is Verdict.SOLO and view.options.mode is Mode.SHOW:
        notes.append(words("summary.verdict.solo_show"))
    elif verdict is Verdict.UNFINISHED and view.news.event is Event.STOPPED:
        notes.append(words("summary.verdict.stopped"))
    elif verdict is not Verdict.COUNTS:
        notes.append(words(f"summary.verdict.{verdict}", turns=counting.FEWEST_TURNS))
    if verdict not in (Verdict.SOLO, Verdict.COMPUTERS):
        if recap.rounds < view.round:
            notes.append(
                words("summary.some_rounds", count=recap.rounds)
                if recap.rounds
                else words("summary.no_rounds")
            )
        elif notes:
            notes.append(words("summary.all_rounds"))
        if view.rules_version >= 2:
            notes += _limits_on_points(words, view)
    yield " ".join(notes) or words("summary.counted")
    if any(rated.change == 0 and view.winners == (seat,) for seat, rated in recap.ratings.items()):
        yield small(words("summary.rating_limit", most=MOST_FROM_ONE))
    if any(rated.provisional for rated in recap.ratings.values()):
        yield small(words("figure.provisional", games=PROVISIONAL_GAMES))


def _limits_on_points(words: Words, view: View) -> Iterator[str]:
    """Why the leaderboards may gain fewer points than the summary shows."""
    has_computers = not all(seat.human for seat in view.seats)
    if has_computers and len(people(view.seats)) < 2:
        yield words("summary.alone_with_computers")
    most = counting.MOST_FOR_SOLVING
    if any(seat.points - seat.total.pairs > most for seat in view.seats):
        yield words("summary.solving_limit", most=most)
