"""How many turns perfect memory needs alone."""

from random import Random
from statistics import fmean

from bot.game.cards import Card
from bot.game.matching import Matching
from bot.game.options import Options
from bot.game.packs import deck


def perfect_turns(options: Options) -> float:
    """The turns that perfect memory averages alone, over all the rounds of such a game."""
    rng = Random(0)
    cards = deck(options.pack, options.pairs, options.jokers, rng) * options.decks
    deals = (rng.sample(cards, len(cards)) for _ in range(10_000 // len(cards)))
    return options.rounds * fmean(_turns(options.matching, deal) for deal in deals)


def _turns(matching: Matching, cards: list[Card]) -> int:
    known = []
    misses, first = 0, None
    for card in cards:
        paired = matching.wants(card) in known
        if paired:
            known.remove(matching.wants(card))
        else:
            known.append(matching.kind(card))
        if first is not None:
            misses += not matching.matches(first, card)
            first = None
        elif not paired:
            first = card
    return len(cards) // 2 + misses
