"""Ratings reward beating many, and cannot be farmed from one account."""

from collections import defaultdict
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.records.forgetting import forget
from bot.standings.rules.totals import Skill
from bot.standings.store import rating
from bot.standings.store.rating import MOST_FROM_ONE, RatedPlayer, rate
from tests.standings.records import ADA, BO, GUILD, PEOPLE, beat, totals_of

START = Skill().rating


class League:
    def __init__(self):
        self.skills = defaultdict(Skill)
        self.gained = defaultdict(int)

    def play(self, *order):
        """The players, in the order that they finished."""
        entrants = [
            RatedPlayer(self.skills[a], place, {i: self.gained[a, b] for i, b in enumerate(order)})
            for place, a in enumerate(order, 1)
        ]
        for player, (skill, shares) in zip(order, rate(entrants), strict=True):
            self.skills[player] = skill
            for index, share in shares.items():
                self.gained[player, order[index]] += share


def farmer_wins(seeds=100):
    """How often 50 wins over one account match 30 wins in 40 games against ten others."""
    times = 0
    for seed in range(seeds):
        rng, league = Random(seed), League()
        for _ in range(50):
            league.play("farmer", "stooge")
        for game, won in enumerate(rng.sample([True] * 30 + [False] * 10, 40)):
            league.play(*rng.sample(range(10), 2))  # the field plays among itself too
            league.play(*(("strong", game % 10) if won else (game % 10, "strong")))
        times += league.skills["farmer"].rating >= league.skills["strong"].rating
    return times


def test_fifty_wins_over_one_account_never_outrank_a_strong_record():
    assert farmer_wins() == 0


def test_without_the_limit_they_would(monkeypatch):
    monkeypatch.setattr(rating, "MOST_FROM_ONE", 10**6)
    assert farmer_wins(seeds=20) > 10


@given(st.lists(st.booleans(), max_size=80))
@settings(derandomize=True, deadline=None, max_examples=50)
def test_no_order_of_wins_and_losses_beats_the_limit(results):
    league = League()
    for won in results:
        league.play(*("ab" if won else "ba"))
        assert max(skill.rating for skill in league.skills.values()) <= START + MOST_FROM_ONE


def test_two_old_rivals_still_play_for_something():
    league = League()
    for game in range(200):
        league.play(*("ab" if game % 2 else "ba"))
    before = league.skills["a"].rating
    league.play("a", "b")
    assert league.skills["a"].rating >= before + 5


@pytest.mark.parametrize("size", range(2, 13))
def test_at_any_table_a_better_place_earns_more(size):
    league = League()
    league.play(*range(size))
    ratings = [league.skills[player].rating for player in range(size)]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] > START > ratings[-1]


@pytest.mark.parametrize("forget_every", [None, 1, 6])
async def test_the_limit_holds_in_the_database_even_if_the_loser_is_forgotten(db, forget_every):
    for game in range(1, 15):
        await beat(db, ADA, BO)
        if forget_every and game % forget_every == 0:
            await forget(db, GUILD, BO.id)
    assert (await totals_of(db, ADA)).skill.rating == START + MOST_FROM_ONE

    await beat(db, PEOPLE[2], PEOPLE[3])
    await beat(db, ADA, PEOPLE[2])
    assert (await totals_of(db, ADA)).skill.rating > START + MOST_FROM_ONE
