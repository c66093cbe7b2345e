"""The text of the summary, which replaces the board when a game is over."""

from collections.abc import Iterator

from bot.game.view import Ending, Event, View
from bot.standings.rules.counting import Solo
from bot.standings.text import figures
from bot.text.catalogue import Words
from bot.text.figures import DOT, listed, place_mark, small
from bot.text.names import seat_name

# With more seats, the other lines and the heading are smaller, so that all fits a phone's screen.
_FULL_SIZE_LINES = 6


def contest_text(words: Words, view: View) -> str:
    lines = [_seat_line(words, view, seat) for seat in best_first(view)]
    lines[_FULL_SIZE_LINES:] = map(small, lines[_FULL_SIZE_LINES:])
    heading = "##" if winners(view) and len(lines) <= _FULL_SIZE_LINES else "###"
    return "\n".join([f"{heading} {_headline(words, view)}", *_how_it_ended(words, view), *lines])


def solo_text(words: Words, view: View, solo: Solo, earlier_best: Solo | None) -> str:
    if earlier_best is None:
        record = words("summary.solo.first")
    else:
        key = "summary.solo.new_best" if solo < earlier_best else "summary.solo.best"
        record = words(key, best=figures.solo_score(words, earlier_best))
    headline = words("summary.solo", name=seat_name(words, view.seats, 0))
    return f"## {headline}\n**{figures.solo_score(words, solo)}**\n{record}"


def best_first(view: View) -> list[int]:
    """The seats by place. Those who left share the last, and are in order of their points."""
    places, seats = view.places, view.seats
    return sorted(range(len(seats)), key=lambda seat: (places[seat], -seats[seat].points))


def winners(view: View) -> tuple[int, ...]:
    """Someone who plays alone wins only by playing to the end."""
    return view.winners if len(view.seats) > 1 or view.ending is Ending.PLAYED_OUT else ()


def medal(view: View, seat: int) -> int | None:
    """A seat's place, if the game has a winner and this seat won, or stayed and scored."""
    scored = view.seats[seat].present and view.seats[seat].points
    return view.places[seat] if winners(view) and (scored or seat in view.winners) else None


def placed_name(words: Words, view: View, index: int) -> str:
    name = f"**{seat_name(words, view.seats, index)}**"
    if len(view.seats) == 1 or not (view.winners or len({seat.points for seat in view.seats}) > 1):
        return name  # nobody is ahead of anybody
    place = view.places[index]
    return f"{place_mark(place, medal=bool(medal(view, index)))} {name}"


def _headline(words: Words, view: View) -> str:
    if not winners(view):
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


def _how_it_ended(words: Words, view: View) -> Iterator[str]:
    if view.ending is Ending.TURN_LIMIT:
        yield words("summary.turn_limit")
    if view.playoff and view.winners:
        yield words("summary.playoffs", count=view.playoff)
    if view.puzzle and view.puzzle.answers:
        answer = view.puzzle.answers[0]
        if view.news.event is Event.SOLVED and view.news.seat is not None:
            name = seat_name(words, view.seats, view.news.seat)
            yield words("summary.solved", name=name, answer=answer)
        else:
            yield words("summary.answer", answer=answer)


def _seat_line(words: Words, view: View, index: int) -> str:
    seat = view.seats[index]
    parts = [placed_name(words, view, index), words("figure.points", count=seat.points)]
    if seat.exit:
        parts.append(words(f"summary.exit.{seat.exit.name.lower()}"))
    return DOT.join(parts)
