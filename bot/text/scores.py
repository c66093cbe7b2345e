"""The scores of a game in progress."""

from dataclasses import replace
from functools import lru_cache
from itertools import count

from bot.game.seats import Person, Player, Seat
from bot.game.view import View
from bot.game.word_labels import shortened, text_width
from bot.text.catalogue import Words
from bot.text.figures import DOT, minutes_and_seconds
from bot.text.names import names_by_key, seat_name

# The small text that fits in one line of a phone, as `text_width` measures it.
_WIDTH = 335.0
_WIDTH_BESIDE_CLOCK = 205.0
_NAME_WIDTH = 78


def short_scores(words: Words, view: View) -> str:
    """Every seat. Only the names decide where a line ends, so that the buttons below never move."""
    seats = view.seats
    if len(seats) == 1:
        pairs = words("board.pairs_taken", count=seats[0].total.pairs)
        return f"{pairs}{DOT}{words('board.turns', count=seats[0].total.turns)}"
    lines: list[list[str]] = [[]]
    room, short = _WIDTH_BESIDE_CLOCK, _short_names(words, tuple(seat.player for seat in seats))
    for index in view.contenders if view.playoff and view.contenders else range(len(seats)):
        seat = seats[index]
        name = short[index] if len(seats) > 2 else seat_name(words, seats, index)
        time = "" if seat.millis_left is None else f" ({_time_left(seat)})"
        width = text_width(f"{name} 00{time and ' (0:00)'}")
        if lines[-1] and width > room:
            lines.append([])
            room = _WIDTH
        lines[-1].append(f"{name if seat.present else f'~~{name}~~'} **{seat.points}**{time}")
        room -= width + text_width(DOT)
    return "\n-# ".join(map(DOT.join, lines))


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


@lru_cache(maxsize=2048)
def _short_names(words: Words, players: tuple[Player, ...]) -> list[str]:
    """Three fit in a line. A computer is known by its number."""
    people = {
        index: replace(player, name=shortened(player.name, _NAME_WIDTH))
        for index, player in enumerate(players)
        if isinstance(player, Person)
    }
    names, numbers = names_by_key(words, people), count(1)
    return [names.get(index) or f"🤖{next(numbers)}:" for index in range(len(players))]


def _time_left(seat: Seat) -> str:
    return minutes_and_seconds(round((seat.millis_left or 0) / 1000))
