"""Plays games between computers on the rules alone."""

from bot.game.actions import Flip
from bot.game.rules import apply
from bot.game.view import Phase
from bot.opponents import Memory


def moments(game, players, rng):
    """Each game and memory from a fresh deal until its cards are gone.

    A player is called as `choose` is, less its level.
    """
    view = game.view()
    memory = Memory().seeing(view)
    yield game, memory
    while game.phase is Phase.PLAYING:
        game = apply(game, Flip(game.mover, (players[game.mover](memory, view, rng),)))
        view = game.view()
        memory = memory.seeing(view)
        yield game, memory
