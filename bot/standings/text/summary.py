"""The text of the summary, which replaces the board when a game is over."""

from collections.abc import Iterator, Sequence

from bot.game.options import Mode
from bot.game.seats import Tally, people
from bot.game.view import Ending, Event, View
from bot.standings.rules import counting
from bot.standings.rules.counting import Solo, Verdict
from bot.standings.rules.totals import PROVISIONAL_GAMES
from bot.standings.store.rating import MOST_FROM_ONE
from bot.standings.store.recaps import RatingChange, Recap
from bot.standings.text import figures
from bot.text.catalogue import Words
from bot.text.figures import DOT, listed, place_mark, signed, small, tenths
from bot.text.names import seat_name


def contest_text(words: Words, view: View, recap: Recap, keys: Sequence[str], most: int) -> str:
    """At most `most` characters. `keys` has each seat's mark on the chart, if there is one."""
    places = view.places
    order = sorted(range(len(view.seats)), key=lambda seat: (places[seat], seat))
    # Twelve long names may not fit in some languages. The lowest places lose their details first.
    for detailed in range(len(order), -1, -1):
        lines = [f"## {_headline(words, view)}", *_rebus_answer(words, view)]
        for nth, seat in enumerate(order):
            lines.append(_seat_line(words, view, seat, keys))
            if nth < detailed:
                lines += _detail_lines(words, view.seats[seat].total, recap.ratings.get(seat))
        lines += _notes(words, view, recap)
        text = "\n".join([*lines, small(words("summary.chart.caption"))] if keys else lines)
        if len(text.encode("utf-16-le")) // 2 <= most:
            break
    return text


def solo_text(words: Words, view: View, recap: Recap, solo: Solo, perfect: float) -> str:
    score, best = figures.solo_score(words, solo), recap.earlier_best
    if best is None:
        record = words("summary.solo.first")
    else:
        key = "summary.solo.new_best" if solo < best else "summary.solo.best"
        record = words(key, best=figures.solo_score(words, best))
    ranked = counting.is_classic(view.options)
    lines = [
        f"## {words('summary.solo', name=seat_name(words, view.seats, 0))}",
        f"**{score}**",
        *_detail_lines(words, view.seats[0].total, None),
        words("summary.solo.perfect", turns=tenths(words, perfect)),
        record,
        small(words("summary.solo.ranked" if ranked else "summary.solo.unranked")),
    ]
    return "\n".join(lines)


def points_description(words: Words, view: View, letters: Sequence[str], leads: int) -> str:
    lines = (
        words("summary.chart.line", letter=letter, count=seat.points)
        for letter, seat in zip(letters, view.seats, strict=False)
    )
    chart = words("summary.chart", lines="; ".join(lines))
    return f"{chart} {words('summary.chart.leads', count=leads)}" if leads else chart


def _headline(words: Words, view: View) -> str:
    if not view.winners:
        assert view.ending
        if len(view.seats) == 1:
            return words("summary.solo.stopped")
        last = view.news.seat
        if view.ending is Ending.DESERTED and last is not None and view.news.event is Event.REMOVED:
            return words("summary.out_of_time", name=seat_name(words, view.seats, last))
        return words(f"summary.no_winner.{view.ending.name.lower()}")
    names = listed(words, [seat_name(words, view.seats, seat) for seat in view.winners])
    if len(view.seats) == 1:
        return words("summary.finished", names=names)
    if view.ending is Ending.FORFEIT and len(view.winners) == 1:
        return words("summary.forfeit", names=names)
    return words("summary.won" if len(view.winners) == 1 else "summary.shared", names=names)


def _rebus_answer(words: Words, view: View) -> Iterator[str]:
    if view.puzzle and view.puzzle.answers:
        answer = view.puzzle.answers[0]
        if view.news.event is Event.SOLVED and view.news.seat is not None:
            name = seat_name(words, view.seats, view.news.seat)
            yield words("summary.solved", name=name, answer=answer)
        else:
            yield words("summary.answer", answer=answer)


def _seat_line(words: Words, view: View, index: int, keys: Sequence[str]) -> str:
    seat = view.seats[index]
    parts = [
        f"{_place_mark(view, index)} **{seat_name(words, view.seats, index)}**".lstrip(),
        words("figure.points", count=seat.points),
    ]
    if seat.exit:
        parts.append(words(f"summary.exit.{seat.exit.name.lower()}"))
    return DOT.join([*parts, *keys[index : index + 1]])


def _place_mark(view: View, index: int) -> str:
    if not view.winners and len({seat.points for seat in view.seats}) == 1:
        return ""  # everyone is tied, so there are no places
    place = view.places[index]
    # A medal would name a winner where there is none, or reward leaving.
    medal = view.winners and view.seats[index].present
    return place_mark(place) if medal else f"`{place:>2}`"


def _detail_lines(words: Words, tally: Tally, rated: RatingChange | None) -> Iterator[str]:
    parts = []
    if tally.chances:
        percent = round(100 * tally.recalled / tally.chances)
        parts.append(words("summary.recall", percent=percent))
    if tally.lucky:
        parts.append(words("summary.lucky", count=tally.lucky))
    if tally.pairs:
        parts.append(words("summary.run", run=tally.longest_run))
    if parts:
        yield small(*parts)
    if rated:
        rating = figures.rating(rated.rating, rated.provisional)
        yield small(words("summary.rating", rating=rating, change=signed(rated.change)))


def _notes(words: Words, view: View, recap: Recap) -> Iterator[str]:
    """Lines that say what did not count, and why."""
    verdict = counting.verdict(view)
    notes = []
    if verdict is Verdict.SOLO and view.options.mode is Mode.SHOW:
        notes.append(words("summary.verdict.solo_show"))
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
        if view.rules_version >= 2 and recap.rounds:
            notes += _limits_on_points(words, view)
    if notes:
        yield " ".join(notes)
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
