"""Plays games between computers on the rules alone.

A player is called as `choose` is, less its level.
"""

from collections import deque
from functools import partial
from itertools import combinations

from bot.game.actions import Flip
from bot.game.rules import apply
from bot.game.view import Phase
from bot.opponents import Memory, choose


def computer(level):
    return partial(choose, level)


def eager(memory, view, rng):
    """Forgets nothing and takes every known pair, but otherwise always turns a new card."""
    view, matches = view.settled(), view.options.matching.matches
    known = [seen for seen in memory.sightings if seen.label in view.face_down]
    pairs = ((s, view.open_card) for s in known) if view.open_card else combinations(known, 2)
    for one, other in pairs:
        if matches(one.card, other.card):
            return one.label
    return rng.choice(sorted(set(view.face_down) - {seen.label for seen in known}))


def moments(game, players, rng):
    """Each game and memory from a fresh deal until its cards are gone."""
    view = game.view()
    memory = Memory().seeing(view)
    yield game, memory
    while game.phase is Phase.PLAYING:
        game = apply(game, Flip(game.mover, (players[game.mover](memory, view, rng),)))
        view = game.view()
        memory = memory.seeing(view)
        yield game, memory


def played(game, players, rng):
    return deque(moments(game, players, rng), maxlen=1)[0][0]
