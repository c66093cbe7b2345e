"""The scores of a game in progress."""

from bot.game.seats import Seat
from bot.game.view import View
from bot.text.catalogue import Words
from bot.text.figures import DOT, minutes_and_seconds
from bot.text.names import seat_name

# With the clock before them, about as many small characters as fit in one line of a phone.
_MOST_CHARACTERS = 32
_MOST_WITHOUT_CLOCK = 48


def short_scores(words: Words, view: View) -> str:
    """One line, in seating order. If not all fit: the mover's, and then the highest."""
    seats, places = view.seats, view.places
    if len(seats) == 1:
        pairs = words("board.pairs_taken", count=seats[0].total.pairs)
        return f"{pairs} · {words('board.turns', count=seats[0].total.turns)}"
    if seats[0].millis_left is not None:
        return _scores_and_times(words, view)
    playing = view.contenders if view.playoff and view.contenders else range(len(seats))
    shown: dict[int, str] = {}
    length = 0
    for index in sorted(playing, key=lambda index: (index != view.mover, places[index])):
        name = seat_name(words, seats, index)
        length += len(f"{name} {seats[index].points} · ")
        if shown and length > _MOST_CHARACTERS + len(" · "):
            break
        shown[index] = _score(name, view, index)
    rest = ["…"] if len(shown) < len(playing) else []
    return " · ".join([*(shown[index] for index in sorted(shown)), *rest])


def all_scores(words: Words, view: View) -> list[str]:
    """A line for each seat, the leader first, with this round's points after the first round."""
    seats, lines = view.seats, []
    for index in sorted(range(len(seats)), key=view.places.__getitem__):
        name, seat = seat_name(words, seats, index), seats[index]
        points = words("board.points", count=seat.points)
        this_round = f" (+{seat.round.points})" if view.round > 1 else ""
        time = "" if seat.millis_left is None else f"{DOT}⏱️ {_time_left(seat)}"
        name = f"**{name}**" if seat.present else f"~~{name}~~"
        lines.append(f"{name}{DOT}{points}{this_round}{time}")
    return lines


def _scores_and_times(words: Words, view: View) -> str:
    """Every seat. Only the names decide where a line ends, so that the buttons below never move."""
    lines: list[list[str]] = [[]]
    room = _MOST_CHARACTERS
    for index, seat in enumerate(view.seats):
        name = seat_name(words, view.seats, index)
        length = len(f"{name} 0 (0:00)")
        if lines[-1] and length > room:
            lines.append([])
            room = _MOST_WITHOUT_CLOCK
        lines[-1].append(f"{_score(name, view, index)} ({_time_left(seat)})")
        room -= length + len(DOT)
    return "\n-# ".join(map(DOT.join, lines))


def _time_left(seat: Seat) -> str:
    return minutes_and_seconds(round((seat.millis_left or 0) / 1000))


def _score(name: str, view: View, index: int) -> str:
    seat = view.seats[index]
    return f"{name if seat.present else f'~~{name}~~'} **{seat.points}**"
