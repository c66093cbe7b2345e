"""Shuffling and laying out a round."""

from random import Random

from bot.game.actions import Deal
from bot.game.layouts import lay_out
from bot.game.options import Options
from bot.game.packs import deck
from bot.game.puzzle import Puzzle


def shuffled(options: Options, rng: Random, puzzle: Puzzle | None = None) -> Deal:
    """A fresh deal. Real games pass `random.SystemRandom()`."""
    spread = lay_out(options.layout, options.cards, options.drawing, rng)
    cards = deck(options.pack, options.pairs, options.jokers, rng) * options.decks
    rng.shuffle(cards)
    return Deal(tuple(cards), spread, puzzle)
