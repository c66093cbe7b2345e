from dataclasses import replace
from math import log
from random import Random
from statistics import fmean

import pytest

from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Level
from bot.opponents import perfect_turns
from bot.opponents.position import position_of
from bot.opponents.solo import exact_misses, simulated_misses
from tests.opponents.table import computer, played
from tests.playing import dealt, seated

COLOUR = Options().changed({"matching": "colour"})


def turns_alone(game, rng):
    return played(game, [computer(Level.PERFECT)], rng).seats[0].total.turns


def test_26_pairs_average_what_velleman_and_warrington_found():
    assert round(perfect_turns(COLOUR), 2) == 41.44
    formula = (3 - 2 * log(2)) * 26 + 7 / 8 - 2 * log(2)
    assert perfect_turns(COLOUR) == pytest.approx(formula, abs=0.01)


def test_the_perfect_computer_averages_the_same_and_never_needs_more_than_51():
    turns = [turns_alone(dealt(1, seed, matching="colour"), Random(seed)) for seed in range(80)]
    assert fmean(turns) == pytest.approx(41.44, abs=0.3)
    assert max(turns) <= 51


def test_the_unluckiest_deal_takes_51_turns():
    class InOrder(Random):
        def choice(self, labels):
            return labels[0]

    deal = dealt(1, matching="colour").deal
    kinds = sorted(deal.cards, key=lambda card: (card.rank, card.suit.red))
    # Each turn opens a stranger, and then shows the partner of the one before.
    cards = [kinds[0], kinds[2]]
    for pair in range(2, 26):
        cards += [kinds[2 * pair], kinds[2 * pair - 3]]
    cards += [kinds[49], kinds[51]]
    game = apply(seated(1, matching="colour"), replace(deal, cards=tuple(cards)))
    assert turns_alone(game, InOrder()) == 51


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"pack": "pictures", "pairs": 4, "jokers": True},
        {"pack": "euchre", "matching": "zebra", "jokers": True},
        {"pack": "mini", "decks": 2, "matching": "zebra"},
    ],
)
def test_the_exact_mean_agrees_with_simulation(changes):
    options = Options().changed(changes)
    assert exact_misses(position_of(options)) == pytest.approx(simulated_misses(options), abs=0.12)


def test_a_simulated_mean_agrees_with_real_games():
    changes = {"pack": "pinochle", "matching": "zebra", "jokers": True}
    turns = [turns_alone(dealt(1, seed, **changes), Random(seed)) for seed in range(30)]
    assert fmean(turns) == pytest.approx(perfect_turns(Options().changed(changes)), abs=0.6)


def test_only_the_cards_and_the_rounds_matter():
    options = COLOUR.changed({"rounds": 3, "one_flip": True, "layout": "heart"})
    assert perfect_turns(options) == 3 * perfect_turns(COLOUR)
