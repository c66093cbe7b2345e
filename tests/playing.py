"""Plays games on the rules alone, for tests of anything that needs a game or a view."""

from random import Random

from bot.game.actions import Deal, Flip
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]


def seated(people=2, **options):
    """A game before its first deal, in which seat 0 will move first."""
    players = tuple(Person(100 + seat, NAMES[seat]) for seat in range(people))
    return Game.seated(Options().changed(options), players, dealer=people - 1)


def dealt(people=2, seed=0, puzzle=None, own=None, **options):
    game = seated(people, **options)
    return apply(game, shuffled(game.options, Random(seed), puzzle, own))


def label(deal: Deal, index):
    return deal.spread.spots[index].label


def two_cards(game, matching):
    """The indexes of the first two cards on the table that do, or do not, match."""
    cards, rule = game.deal.cards, game.options.matching
    return next(
        (a, b)
        for a in game.lying
        for b in game.lying
        if a != b and rule.matches(cards[a], cards[b]) == matching
    )


def flip_of(game, *indexes):
    return Flip(game.mover, tuple(label(game.deal, index) for index in indexes))


def match(game):
    return apply(game, flip_of(game, *two_cards(game, True)))


def miss(game):
    return apply(game, flip_of(game, *two_cards(game, False)))
