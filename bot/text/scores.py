"""The scores of a game in progress."""

from bot.game.view import View
from bot.text.catalogue import Words
from bot.text.names import seat_name

# With the clock before them, about as many small characters as fit in one line of a phone.
_MOST_CHARACTERS = 32


def short_scores(words: Words, view: View) -> str:
    """One line, in seating order. If not all fit: the mover's, and then the highest."""
    seats, places = view.seats, view.places
    if len(seats) == 1:
        pairs = words("board.pairs_taken", count=seats[0].total.pairs)
        return f"{pairs} · {words('board.turns', count=seats[0].total.turns)}"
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
        lines.append(f"{f'**{name}**' if seat.present else f'~~{name}~~'} · {points}{this_round}")
    return lines


def _score(name: str, view: View, index: int) -> str:
    seat = view.seats[index]
    return f"{name if seat.present else f'~~{name}~~'} **{seat.points}**"
