"""Computes new ratings with openskill, and limits the gain from any one opponent."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.standings.rules.totals import Skill

# Three or four wins in a row reach this. Winning 65% of games against many people earns more.
MOST_FROM_ONE = 100

# How much luck affects a game. As in chess, a lead of 200 points then wins three games in four.
_BETA = 120.0
# How much skill may change between games. Without it, ratings stop moving after many games.
_TAU = 6.0


class RatedPlayer(NamedTuple):
    """One player in a game. `gained` is their net rating gain from each other, by index."""

    skill: Skill
    place: int
    gained: Mapping[int, int]


class Rated(NamedTuple):
    """`shares` splits the change of rating among the other players, by index."""

    skill: Skill
    shares: dict[int, int]


def rate(players: Sequence[RatedPlayer]) -> list[Rated]:
    model = PlackettLuce(beta=_BETA, tau=_TAU)
    teams = [[model.rating(mu=e.skill.rating, sigma=e.skill.doubt)] for e in players]
    after = model.rate(teams, ranks=[player.place for player in players])
    rated = []
    for index, ((before, _, _), [new]) in enumerate(zip(players, after, strict=True)):
        shares = _shares(players, index, round(new.mu - before.rating))
        skill = Skill(before.rating + sum(shares.values()), new.sigma, before.games + 1)
        rated.append(Rated(skill, shares))
    return rated


def _shares(players: Sequence[RatedPlayer], index: int, change: int) -> dict[int, int]:
    """Splits a gain among those who did no better, or a loss among those who did no worse."""
    _, place, gained = players[index]
    others = [other for other in range(len(players)) if other != index]
    sources = [other for other in others if (players[other].place - place) * change >= 0] or others
    each, odd = divmod(change, len(sources))
    return {
        other: min(each + (nth < odd), max(0, MOST_FROM_ONE - gained.get(other, 0)))
        for nth, other in enumerate(sources)
    }
