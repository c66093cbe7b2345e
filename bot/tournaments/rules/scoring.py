"""What a round is worth, and the standings that the rounds add up to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.game.seats import Exit, Seat
from bot.standings.rules.totals import WIN


class Result(NamedTuple):
    """One player's round. Someone who is `absent` is not seated again until they join again."""

    score: int
    absent: bool = False


class Standing(NamedTuple):
    """Equal scores are ordered by `rounds` played, and then by the opponents' mean score."""

    place: int
    player: int
    score: int
    rounds: int
    opponents_mean: Fraction


def table_results(seats: Sequence[Seat]) -> list[Result]:
    """The share of the other seats that each one finished above, with a half for each tie."""
    played = not _nobody_came(seats)
    points = [seat.points if seat.present and played else None for seat in seats]
    half_share = WIN // (2 * (len(seats) - 1))

    def result(own: int | None) -> Result:
        if own is None:
            return Result(0, absent=True)
        below = sum(other is None or other < own for other in points)
        tied = points.count(own) - 1
        return Result((2 * below + tied) * half_share)

    return [result(own) for own in points]


def _nobody_came(seats: Sequence[Seat]) -> bool:
    """Someone whose opponents all left before the first flip wins, or leaving would harm them."""
    not_left = sum(seat.exit not in (Exit.LEFT, Exit.KICKED) for seat in seats)
    return not_left > 1 and not any(seat.flips for seat in seats)


def is_void(seats: Sequence[Seat], *, cancelled: bool) -> bool:
    """Whether a game counts as not played, because its tournament was cancelled before any pair.

    As a tie, it would give everyone half a win each time a tournament was begun and cancelled.
    """
    return cancelled and not any(seat.points for seat in seats)


def total_scores(tables: Iterable[Mapping[int, int]]) -> dict[int, int]:
    """Each of `tables` gives the score of each player at it."""
    totals: dict[int, int] = defaultdict(int)
    for table in tables:
        for player, score in table.items():
            totals[player] += score
    return dict(totals)


def standings(
    players: Iterable[int], tables: Sequence[Mapping[int, int]], rounds_played: Mapping[int, int]
) -> list[Standing]:
    """`players`, best first. Those who are equal in everything share a place."""
    totals = total_scores(tables)
    met: dict[int, list[int]] = defaultdict(list)
    for table in tables:
        for player in table:
            met[player] += [totals[other] for other in table if other != player]

    keys = {
        p: (totals.get(p, 0), rounds_played.get(p, 0), Fraction(sum(met[p]), len(met[p]) or 1))
        for p in players
    }
    places: dict[tuple[int, int, Fraction], int] = {}
    return [
        Standing(places.setdefault(keys[player], nth), player, *keys[player])
        for nth, player in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1)
    ]
