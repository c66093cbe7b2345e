"""What an order of cards promises: a fair shuffle for each player, and the same luck for all."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations
from random import Random
from statistics import fmean

import pytest

from bot.game.actions import Flip
from bot.game.dealing import shuffled
from bot.game.matching import Matching
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.opponents import perfect_turns
from bot.races.rules.equal_luck import Mark, marks, par
from bot.races.rules.racing import daily_points, race_options
from bot.store import codec
from tests.races.memory import Player

RANK = Matching.RANK


def order(seed, pairs=12):
    return replace(shuffled(race_options(pairs=pairs), Random(seed)), in_order=True)


def begin(deal):
    options = replace(race_options(), pairs=len(deal.cards) // 2)
    return apply(Game.seated(options, (Person(1, "Ada"),), 0), deal)


def small_deal(cards):
    deal = order(0, pairs=4)
    spread = replace(deal.spread, spots=deal.spread.spots[: len(cards)])
    return replace(deal, cards=tuple(cards), spread=spread)


def play(deal, player):
    """Returns the finished game and the labels turned. The player sees only the public view."""
    game, turned = begin(deal), []
    while not game.ending:
        view = game.view()
        for label, card in view.face_up:
            player.see(label, card)
        settled = view.settled()
        turned.append(player.choose(settled.face_down, settled.open_card))
        game = apply(game, Flip(0, (turned[-1],)))
    return game, turned


def distinct_orders(pairs):
    """Every order of so many pairs, but for the names of the pictures."""
    cards = list(dict.fromkeys(order(0).cards))[:pairs]

    def extend(start):
        counts = Counter(start)
        allowed = [card for card in cards[: len(counts) + 1] if counts[card] < 2]
        return [each for card in allowed for each in extend((*start, card))] or [start]

    return extend(())


def test_a_place_gets_the_next_card_and_keeps_it():
    deal = next(deal for deal in map(order, range(9)) if len(set(deal.cards[:3])) == 3)
    a, b, c = (deal.spread.spots[index].label for index in (17, 3, 9))
    game = apply(begin(deal), Flip(0, (a, b)))
    assert game.view().face_up == ((a, deal.cards[0]), (b, deal.cards[1]))
    game = apply(game, Flip(0, (c, a)))
    assert game.view().face_up == ((c, deal.cards[2]), (a, deal.cards[0]))


def test_an_order_is_stored_as_an_order_and_a_layout_as_a_layout():
    for deal in (order(1), replace(order(1), in_order=False)):
        assert codec.load_action(codec.dump_action(deal)) == deal


@pytest.mark.parametrize("seed", range(4))
def test_each_players_deal_is_a_uniform_shuffle(seed):
    """Whatever a player does with what they see, each order leads to a layout of its own."""
    orders = set(permutations(distinct_orders(3)[0]))
    layouts = set()
    for cards in orders:
        game, _ = play(small_deal(cards), Player(Random(seed), forgets=seed / 10))
        layouts.add(tuple(map(game.card_at, range(6))))
    assert layouts == orders and len(orders) == 90


def test_the_orders_themselves_are_uniform():
    places = Counter()
    for seed in range(2800):
        cards = order(seed, pairs=4).cards
        places[cards.index(cards[0], 1)] += 1
    chi_squared = sum((places[place] - 400) ** 2 / 400 for place in range(1, 8))
    assert chi_squared < 22.5  # exceeded by chance once in a thousand times


@pytest.mark.parametrize("pairs", [4, 7, 12])
def test_two_perfect_players_score_par_whatever_they_tap(pairs):
    for seed in range(25):
        deal = order(seed, pairs)
        (one, first), (other, second) = (play(deal, Player(Random(seed + n))) for n in (100, 200))
        assert first != second
        assert one.seats[0].total.turns == other.seats[0].total.turns == par(deal.cards, RANK)


def fewest_turns(cards):
    """Tries every turn that there is, knowing the whole order."""

    @cache
    def search(seen, lying):
        if seen == len(cards) and not lying:
            return 0
        best = len(cards) ** 2
        for first in [*lying, *range(seen, len(cards))[:1]]:
            drawn = max(seen, first + 1)
            for second in [*lying - {first}, *range(drawn, len(cards))[:1]]:
                turn, matched = {first, second}, cards[first] == cards[second]
                after = max(drawn, second + 1), lying - turn if matched else lying | turn
                if after != (seen, lying):
                    best = min(best, 1 + search(*after))
        return best

    return search(0, frozenset())


@pytest.mark.parametrize(("pairs", "count"), [(2, 3), (3, 15), (4, 105), (5, 945)])
def test_knowing_the_order_cannot_beat_par(pairs, count):
    orders = distinct_orders(pairs)
    assert len(orders) == count
    assert [fewest_turns(cards) for cards in orders] == [par(cards, RANK) for cards in orders]


def test_par_averages_what_perfect_memory_needs_on_an_ordinary_table():
    exact = fmean(par(cards, RANK) for cards in distinct_orders(5))
    assert exact == pytest.approx(perfect_turns(race_options(pairs=5)))
    assert fmean(par(order(seed).cards, RANK) for seed in range(1000)) == pytest.approx(18.9, 0.01)


def test_the_lost_turns_are_the_turns_over_par():
    overs = set()
    for seed in range(60):
        deal = order(seed)
        game, turned = play(deal, Player(Random(seed), forgets=seed / 100))
        counts = Counter(marks(deal.cards, RANK, turned))
        over = game.seats[0].total.turns - par(deal.cards, RANK)
        assert (counts[Mark.PAIR], counts[Mark.LOST]) == (12, over)
        overs.add(over)
    assert 0 in overs and len(overs) > 8


def test_a_daily_earns_ten_points_less_one_for_each_turn_over_par():
    assert [daily_points(turns, 19) for turns in (19, 20, 27, 28, 90)] == [10, 9, 2, 1, 1]
