"""The words on the picture of a game's result, and its alt text."""

import re
from collections.abc import Sequence
from datetime import date

from babel.dates import format_date

from bot.game.seats import Person
from bot.game.view import Ending, View
from bot.standings.pictures.lettering import drawable_names
from bot.standings.pictures.result import Line, Par, ResultPicture
from bot.standings.rules import counting
from bot.standings.text import figures
from bot.standings.text.summary import best_first, medal, winners
from bot.text.catalogue import Words
from bot.text.figures import DOT, tenths
from bot.text.names import seat_name

_MOST_IN_A_SCORE = 4


def drawn_names(words: Words, view: View) -> list[str]:
    """Each seat's name, as a picture shows it."""

    def person(index: int) -> Person:
        player, seats = view.seats[index].player, view.seats
        if isinstance(player, Person) and player.id is not None:
            return player
        # A computer's level is left out, or its number would not fit on a line's tag.
        return Person(None, re.split("[(（]", seat_name(words, seats, index))[0])

    return drawable_names([person(index) for index in range(len(view.seats))])


def result_of(
    words: Words,
    view: View,
    points: Sequence[tuple[int, ...]],
    deals: Sequence[int],
    *,
    game_id: int,
    day: date,
    par: float | None,
) -> ResultPicture:
    """`points` and `deals` are as in a `Playback`. `par` is given for a solo score."""
    names, order, solo = drawn_names(words, view), best_first(view), counting.solo_score(view)
    lines = [Line(names[seat], [row[seat] for row in points], medal(view, seat)) for seat in order]
    finals = [str(view.seats[seat].points) for seat in order]
    duel = len(order) == 2 and all(seat.present for seat in view.seats)
    if solo:
        score = figures.solo_score(words, solo)
    elif len(order) > 1 and (duel or not view.winners):
        score = " – ".join(finals[:_MOST_IN_A_SCORE])
    else:
        score = words("figure.points", count=view.seats[order[0]].points)
    if winners(view):
        score = _with_reason(words, view, score)
    winning = [names[seat] for seat in winners(view)]
    return ResultPicture(
        title=names if len(names) == 1 else winning or [words("result.no_winner")],
        score=score,
        lines=lines,
        caption=words("result.caption"),
        date=format_date(day, "medium", words.language),
        seed=game_id,
        deals=deals,
        par=Par(par, words("result.par", turns=tenths(words, par))) if par else None,
    )


def _with_reason(words: Words, view: View, score: str) -> str:
    """The chart alone does not show why a winner has won, if others left or there was a tie."""
    if view.ending is Ending.FORFEIT:
        return words("result.forfeit")
    if any(seat.points > view.seats[view.winners[0]].points for seat in view.seats):
        return score + DOT + words("result.leader_left")
    return score + DOT + words("result.playoff") if view.playoff else score


def result_description(words: Words, result: ResultPicture) -> str:
    lines = (
        f"{line.name} {words('figure.points', count=line.points[-1])}" for line in result.lines
    )
    title = ", ".join(result.title)
    text = words("result.description", title=title, score=result.score, lines=", ".join(lines))
    if result.par:
        return f"{text} {result.par.label}."
    leads = result.lead_changes
    return f"{text} {words('result.lead_changes', count=leads)}" if leads else text
