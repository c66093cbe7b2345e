"""Shuffling and laying out a round."""

from dataclasses import replace
from random import Random

from bot.game.actions import Deal
from bot.game.layouts import Spread, lay_out, lay_out_buttons
from bot.game.options import Board, Options
from bot.game.packs import Pack, deck
from bot.game.puzzle import Puzzle
from bot.game.server_packs import OwnPairs
from bot.game.word_labels import told_apart


def shuffled(
    options: Options, rng: Random, puzzle: Puzzle | None = None, own: OwnPairs | None = None
) -> Deal:
    """A fresh deal. A server's pack needs its pairs in `own`. Real games pass `SystemRandom()`."""
    if own and options.board is Board.BUTTONS:
        spread = lay_out_buttons(options.cards, own.across)
    else:
        spread = spread_for(options, rng)
    pack = own or Pack(options.pack)
    cards = deck(pack, options.pairs, options.jokers, rng) * options.decks
    rng.shuffle(cards)
    return Deal(tuple(told_apart(cards, own.across) if own else cards), spread, puzzle)


def reshuffled(deal: Deal, rng: Random) -> Deal:
    """The same cards on the same spots, in a new order."""
    return replace(deal, cards=tuple(rng.sample(deal.cards, len(deal.cards))))


def spread_for(options: Options, rng: Random) -> Spread:
    """Where the cards of a game with these options lie. Only `spaghetti` uses `rng`."""
    if options.board is Board.BUTTONS:
        return lay_out_buttons(options.cards)
    return lay_out(options.layout, options.cards, options.drawing, rng)
