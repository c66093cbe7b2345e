"""Seeded properties of seating and scoring, for every number of people that may take part."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from bot.game.seats import Exit, Person, Seat, Tally
from bot.standings.rules.totals import WIN
from bot.tournaments.rules.scoring import Result, standings, table_results, total_scores
from bot.tournaments.rules.seating import MOST_TABLES, seat_by_score, table_sizes
from bot.tournaments.rules.state import FEWEST_PLAYERS, MOST_PLAYERS

CROWDS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
SEATS = range(2, 7)


def seat(points, **details):
    return Seat(Person(1, "Ada"), round=Tally(points=points), **({"flips": 1} | details))


def scored(table, rng):
    results = table_results([seat(rng.randrange(6)) for _ in table])
    return {player: result.score for player, result in zip(table, results, strict=True)}


def seat_at_random(players, seats, rng):
    return seat_by_score(players, seats, [], rng)


def rounds_of(people, seats, rounds, rng, *, by_score=True):
    """Yields each round's seating, with the tables that were scored before it."""
    players, earlier = list(range(people)), []
    for later in reversed(range(rounds)):
        if by_score:
            seating = seat_by_score(players, seats, earlier, rng, later)
        else:
            seating = seat_at_random(players, seats, rng)
        yield seating, earlier
        earlier = earlier + [scored(table, rng) for table in seating]


def repeats(rounds):
    tables = (table for seating, _ in rounds for table in seating)
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return sum(meetings.values()) - len(meetings)


@pytest.mark.parametrize("seats", SEATS)
def test_tables_are_even_few_enough_and_never_of_one(seats):
    for people in range(2, MOST_PLAYERS + 1):
        sizes = table_sizes(people, seats)
        assert sum(sizes) == people
        assert len(sizes) <= MOST_TABLES
        assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, max(SEATS))
        if max(sizes) > seats:
            assert len(sizes) == MOST_TABLES or people // (len(sizes) + 1) < 2
        else:
            assert (len(sizes) - 1) * seats < people


def test_everyone_is_seated_once_in_every_round():
    for people in (*CROWDS[:30], *CROWDS[30::11]):
        rng = Random(people)
        seats = rng.choice(SEATS)
        for seating, _ in rounds_of(people, seats, 2, rng):
            assert sorted(player for table in seating for player in table) == list(range(people))
            assert sorted(map(len, seating)) == table_sizes(people, seats)


def test_the_first_round_is_random():
    rng = Random(0)
    firsts = (seat_by_score(range(8), 4, [], rng) for _ in range(700))
    partners = Counter(p for seating in firsts for t in seating if 0 in t for p in t if p)
    assert all(250 < partners[player] < 350 for player in range(1, 8))  # 3 in 7


@pytest.mark.parametrize(
    ("people", "seats", "rounds"),
    [(4, 2, 3), (6, 2, 5), (8, 2, 7), (9, 3, 4), (16, 4, 3), (50, 2, 7), (100, 4, 3)],
)
def test_nobody_meets_again_where_that_can_be_avoided(people, seats, rounds):
    for seed in range(200 // people):
        assert repeats(rounds_of(people, seats, rounds, Random(seed))) == 0


@pytest.mark.parametrize(("people", "seats"), [(8, 4), (12, 4), (30, 6)])
def test_opponents_repeat_less_than_in_random_seating(people, seats):
    def total(by_score):
        seeds = range(60 // people)
        return sum(
            repeats(rounds_of(people, seats, 3, Random(s), by_score=by_score)) for s in seeds
        )

    assert total(by_score=True) < total(by_score=False)


@pytest.mark.parametrize("people", [40, 100])
def test_like_scores_sit_together_and_the_best_at_the_first_table(people):
    def gap(seating, scores):
        return fmean(abs(scores[a] - scores[b]) for t in seating for a, b in combinations(t, 2))

    *_, (seating, earlier) = rounds_of(people, 4, 3, Random(people))
    scores = total_scores(earlier)
    assert gap(seating, scores) < 0.75 * gap(seat_at_random(range(people), 4, Random(0)), scores)
    means = [fmean(scores[player] for player in table) for table in seating]
    assert means == sorted(means, reverse=True)


def test_a_rounds_scores_add_up_to_half_a_win_for_each_player():
    for people in CROWDS:
        rng = Random(people)
        for table in seat_at_random(range(people), rng.choice(SEATS), rng):
            assert 2 * sum(scored(table, rng).values()) == WIN * len(table)


@pytest.mark.parametrize(
    ("points", "shares"),
    [
        ([7, 5], [1, 0]),
        ([6, 6], [1 / 2, 1 / 2]),
        ([5, 4, 2, 1], [1, 2 / 3, 1 / 3, 0]),
        ([4, 4, 2, 2], [5 / 6, 5 / 6, 1 / 6, 1 / 6]),
        ([3, 2, 2, 2, 2, 1], [1, 1 / 2, 1 / 2, 1 / 2, 1 / 2, 0]),
    ],
)
def test_a_round_is_worth_the_share_of_the_table_that_finished_below(points, shares):
    results = table_results([*map(seat, points)])
    assert [result.score / WIN for result in results] == pytest.approx(shares)


def test_a_missed_round_is_worth_nothing_whatever_was_taken():
    seats = [seat(0), seat(9, exit=Exit.LEFT), seat(0, exit=Exit.TIMED_OUT)]
    assert table_results(seats) == [Result(WIN), Result(0, absent=True), Result(0, absent=True)]


def test_the_last_absent_player_at_a_table_does_not_win_it():
    gone = seat(0, flips=0, time_outs=3, exit=Exit.TIMED_OUT)
    assert table_results([gone, seat(0, flips=0, time_outs=2)])[1] == Result(0, absent=True)


@pytest.mark.parametrize("other", [seat(8), seat(0, flips=0, exit=Exit.LEFT)])
def test_one_time_out_makes_nobody_absent(other):
    assert not table_results([seat(0, flips=0, time_outs=1), other])[0].absent


def test_more_rounds_played_come_before_stronger_opponents():
    tables = [{1: WIN, 2: 0}, {3: WIN, 4: 0}, {1: WIN, 3: 0}]
    assert [each.player for each in standings([2, 4], tables, {})] == [2, 4]
    assert [each.player for each in standings([2, 4], tables, {4: 1})] == [4, 2]


def test_stronger_opponents_break_a_tie_and_equals_share_a_place():
    tables = [{1: WIN, 2: 0}, {3: WIN, 4: 0}, {1: WIN, 3: 0}, {2: WIN, 5: 0}]
    found = [(each.place, each.player) for each in standings(range(1, 6), tables, {})]
    assert found == [(1, 1), (2, 2), (2, 3), (4, 4), (4, 5)]
    tables.append({4: WIN // 2, 6: WIN // 2})
    assert [each.player for each in standings([2, 3], tables, {})] == [3, 2]
