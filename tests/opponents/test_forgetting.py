import subprocess
import sys
from dataclasses import replace
from itertools import groupby
from math import dist
from pathlib import Path
from random import Random

import pytest

from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH, Layout
from bot.game.seats import Level
from bot.opponents import Memory
from bot.opponents.forgetting import MINDS, recollect
from bot.opponents.memory import Sighting
from tests.opponents.table import computer, moments
from tests.playing import dealt, label

SEATS = range(12)


def recalled(game, index, level, seat, age, times=1):
    """Where a seat places one card, `age` turns after seeing it, if anywhere."""
    sighting = Sighting(label(game.deal, index), game.deal.cards[index], 1, times)
    beliefs = recollect(level, seat, Memory((sighting,), turn=1 + age), game.view())
    return beliefs[0].label if beliefs else None


def share_right(level, age, times=1):
    game = dealt()
    return sum(
        recalled(game, index, level, seat, age, times) == label(game.deal, index)
        for index in game.lying
        for seat in SEATS
    ) / (52 * len(SEATS))


@pytest.mark.parametrize("level", MINDS)
def test_half_of_what_was_noticed_fades_in_each_half_life(level):
    mind = MINDS[level]
    for lives in range(3):
        expected = mind.attention / 2**lives
        assert share_right(level, lives * mind.half_life) == pytest.approx(expected, abs=0.06)


def test_a_card_seen_twice_lasts_longer():
    assert share_right(Level.NORMAL, 6, times=2) > 1.5 * share_right(Level.NORMAL, 6)


def test_perfect_forgets_nothing():
    assert share_right(Level.PERFECT, 1000) == 1


def test_a_card_is_sharp_then_misplaced_then_gone_and_never_comes_back():
    game, stories = dealt(), set()
    for index in game.lying:
        places = [recalled(game, index, Level.NORMAL, 0, age) for age in range(60)]
        words = {label(game.deal, index): "sharp", None: "gone"}
        stories.add(" ".join(words.get(place, "misplaced") for place, _ in groupby(places)))
    assert stories == {"gone", "sharp gone", "sharp misplaced gone"}


@pytest.mark.parametrize("layout", [layout for layout in Layout if layout is not Layout.CUSTOM])
def test_a_misplaced_card_is_put_close_by(layout):
    game = dealt(layout=layout)
    spread = game.deal.spread
    points = [(spot.x / CARD_WIDTH, spot.y / CARD_HEIGHT) for spot in spread.spots]
    slips = [
        (points[index], points[spread.index[place]])
        for index in game.lying
        for seat in SEATS
        if (place := recalled(game, index, Level.NORMAL, seat, 6))
        and place != label(game.deal, index)
    ]
    assert len(slips) > 30
    for true, believed in slips:
        nearer = sum(dist(true, other) < dist(true, believed) - 1e-6 for other in points)
        assert nearer <= 4


def test_seats_forget_different_cards():
    game = dealt()
    minds = {tuple(recalled(game, i, Level.NORMAL, seat, 4) for i in game.lying) for seat in SEATS}
    assert len(minds) == len(SEATS)


def test_turning_the_first_card_brings_no_other_back_to_mind():
    before = set()
    for game, memory in moments(dealt(), [computer(Level.NORMAL)] * 2, Random(0)):
        beliefs = set(recollect(Level.NORMAL, 0, memory, game.view()))
        if game.open_card is not None:
            assert beliefs <= before
        before = beliefs


def test_a_mistake_ends_once_the_wrong_card_has_been_turned():
    game = dealt()
    index, place = next(
        (index, place)
        for index in game.lying
        if (place := recalled(game, index, Level.NORMAL, 0, 6))
        not in (None, label(game.deal, index))
    )
    card, neighbour = game.deal.cards[index], game.deal.cards[game.deal.spread.index[place]]
    mistaken = Memory((Sighting(label(game.deal, index), card, 1, 1),), turn=7)
    corrected = replace(mistaken, sightings=(*mistaken.sightings, Sighting(place, neighbour, 6, 1)))
    assert (place, card) in recollect(Level.NORMAL, 0, mistaken, game.view())
    assert (place, card) not in recollect(Level.NORMAL, 0, corrected, game.view())


def a_games_flips():
    players = [computer(Level.NORMAL), computer(Level.PERFECT)]
    return [game.turned for game, _ in moments(dealt(matching="zebra"), players, Random(0))]


def test_another_process_forgets_the_same_cards():
    script = "from tests.opponents.test_forgetting import a_games_flips; print(a_games_flips())"
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert output.strip() == str(a_games_flips())
