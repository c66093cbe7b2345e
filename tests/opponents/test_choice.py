from dataclasses import replace
from functools import reduce
from itertools import islice
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bot.game.layouts import Layout
from bot.game.matching import Matching
from bot.game.packs import Pack
from bot.game.refusal import Refused
from bot.game.rules import apply
from bot.game.seats import Level
from bot.game.view import Ending
from bot.opponents import Memory, choose
from bot.opponents.choice import PATIENCE
from tests.opponents.table import computer, eager, moments, played
from tests.playing import dealt, flip_of, seated

PERFECT = computer(Level.PERFECT)


def finishes(game, players, seed=0):
    """Whether a game is played out. An illegal flip raises."""
    *_, (end, _) = islice(moments(game, players, Random(seed)), 40 * game.options.cards)
    return end.ending is Ending.PLAYED_OUT


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    levels=st.lists(st.sampled_from(Level), min_size=2, max_size=12),
    seed=st.integers(0, 999),
    pack=st.sampled_from(Pack),
    decks=st.sampled_from([1, 1, 2]),
    jokers=st.booleans(),
    matching=st.sampled_from(Matching),
    one_flip=st.booleans(),
    layout=st.sampled_from([layout for layout in Layout if layout is not Layout.CUSTOM]),
)
def test_any_table_of_computers_plays_any_game_out(levels, seed, **options):
    try:
        game = dealt(len(levels), seed, **options)
    except Refused:
        reject()
    assert finishes(game, [computer(level) for level in levels], seed)


@pytest.mark.parametrize("level", Level)
def test_a_custom_layout_with_far_flung_cards_is_played_out(level):
    game = dealt(pack="pictures", pairs=4, layout="custom", drawing="#.......#\n\n.##..###\n\n#")
    assert finishes(game, [computer(level)] * 2)


@pytest.mark.parametrize("one_flip", [False, True])
@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {}),
        (2, {"matching": "colour"}),
        (3, {"pack": "pictures", "pairs": 40, "jokers": True}),
        (2, {"pack": "pinochle", "matching": "zebra", "jokers": True}),
        (12, {"decks": 4, "jokers": True}),
    ],
)
def test_perfect_players_never_stall_each_other(seats, options, one_flip):
    game = dealt(seats, one_flip=one_flip, **options)
    for _, memory in moments(game, [PERFECT] * seats, Random(0)):
        assert memory.idle_turns <= PATIENCE


def test_perfect_passes_but_gives_way_to_someone_who_always_does():
    def stubborn(memory, view, rng):
        face_down = view.settled().face_down
        known = [seen.label for seen in memory.sightings if seen.label in face_down]
        return (known or face_down)[0]

    longest = 0
    for seed in range(5):
        game = dealt(seed=seed, matching="colour")
        for _, memory in moments(game, [PERFECT, stubborn], Random(seed)):
            longest = max(longest, memory.idle_turns)
            assert longest <= PATIENCE + 1
    assert longest == PATIENCE + 1


def test_perfect_never_misses_a_pair_that_it_could_know():
    for seed in range(5):
        tally = (
            played(dealt(seed=seed), [PERFECT, computer(Level.EASY)], Random(seed)).seats[0].total
        )
        assert tally.recalled == tally.chances > 0


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("options", [{}, {"matching": "zebra"}, {"pack": "pictures"}])
def test_the_choice_never_depends_on_an_unseen_card(level, options):
    start, rng = dealt(**options), Random(0)
    flips, shown = [], set()
    for game, memory in moments(start, [computer(level)] * 2, rng):
        if game is not start:
            flips.append(game.turned[-1])
            shown.add(game.turned[-1])
        unseen = [index for index in game.lying if index not in shown]
        if len(unseen) < 2 or len(flips) % 11:
            continue
        # The same flips are replayed on a deal with every unseen card moved.
        cards = list(start.deal.cards)
        for here, there in zip(unseen, unseen[1:] + unseen[:1], strict=True):
            cards[here] = start.deal.cards[there]
        twin = apply(seated(**options), replace(start.deal, cards=tuple(cards)))
        views = [twin.view()]
        for index in flips:
            twin = apply(twin, flip_of(twin, index))
            views.append(twin.view())
        rebuilt = reduce(Memory.seeing, views, Memory())
        choice = choose(level, memory, game.view(), Random(1))
        assert choose(level, rebuilt, twin.view(), Random(1)) == choice


@pytest.mark.parametrize(
    ("stronger", "weaker", "games"),
    [
        (computer(Level.NORMAL), computer(Level.EASY), 10),
        (computer(Level.HARD), computer(Level.NORMAL), 10),
        (PERFECT, computer(Level.HARD), 10),
        (PERFECT, eager, 40),
    ],
)
def test_the_stronger_player_takes_more_pairs(stronger, weaker, games):
    ends = [played(dealt(seed=seed), [weaker, stronger], Random(seed)) for seed in range(games)]
    assert sum(end.seats[1].points for end in ends) > 13.5 * games


def test_there_is_no_choice_without_a_mover():
    with pytest.raises(ValueError, match="nobody is to move"):
        choose(Level.EASY, Memory(), seated().view(), Random(0))
