"""Which options go together, and that all that do make a game that can be finished."""

from collections import Counter
from itertools import cycle, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.dealing import shuffled
from bot.game.layouts import Layout
from bot.game.lobby import Lobby
from bot.game.matching import Matching
from bot.game.options import RANGES, Board, Mode, Options, Ties
from bot.game.packs import Pack
from bot.game.presets import PRESETS, choices_in, preset_with
from bot.game.refusal import Refused
from bot.game.rules import apply
from bot.game.view import Ending, Event, Phase
from bot.text.options import quote_options, read_quoted
from tests.playing import flip_of, seated

WISHES = st.fixed_dictionaries(
    {},
    optional={
        "rounds": st.integers(1, 2),
        "ties": st.sampled_from(Ties),
        "pack": st.sampled_from(Pack),
        "pairs": st.integers(*RANGES["pairs"]),
        "decks": st.integers(*RANGES["decks"]),
        "jokers": st.booleans(),
        "matching": st.sampled_from(Matching),
        "one_flip": st.booleans(),
        "layout": st.sampled_from(Layout),
        "mode": st.sampled_from(Mode),
        "board": st.sampled_from(Board),
    },
)


def refusal(**changes):
    with pytest.raises(Refused) as caught:
        Options().changed(changes)
    return caught.value.reason, caught.value.details


def advice(refused):
    """The change that a refusal suggests."""
    return {
        "pairs_need_pictures": {"pack": "pictures"},
        "pictures_have_no_colour": {"matching": "rank"},
        "pictures_one_deck": {"decks": 1, "pairs": refused.details.get("pairs")},
        "show_needs_extra_turn": {"one_flip": False},
        "show_needs_rows": {"layout": "compact"},
        "buttons_no_show": {"mode": "classic"},
        "buttons_need_rows": {"layout": "grid"},
        "buttons_too_many_cards": {"pack": "mini", "decks": 1},
        "buttons_too_many_pairs": {"pairs": refused.details.get("pairs")},
        "too_many_cards": {"decks": refused.details.get("decks")},
    }[refused.reason]


def advised(wishes):
    """`wishes` after taking each refusal's advice, which must cure what was refused."""
    reasons = set()
    while True:
        try:
            Options().changed(wishes)
        except Refused as refused:
            assert refused.reason not in reasons
            reasons.add(refused.reason)
            wishes = wishes | advice(refused)
        else:
            return wishes


def play_out(wishes, rng):
    """Plays to the end, taking any card and any of its partners each turn."""
    cards = Options().changed(wishes).cards
    drawing = "\n".join("#" * min(10, left) for left in range(cards, 0, -10))
    game = seated(**wishes, drawing=drawing)
    while game.phase is not Phase.OVER:
        game = apply(game, shuffled(game.options, rng))
        assert len(game.deal.cards) == len(game.deal.spread.index) == cards
        while game.lying:
            game = apply(game, flip_of(game, *any_pair(game, rng)))
            assert game.news.event is Event.MATCHED
    assert game.ending is Ending.PLAYED_OUT
    assert sum(seat.total.pairs for seat in game.seats) == game.round * cards // 2


def any_pair(game, rng):
    first, *others = rng.sample(game.lying, len(game.lying))
    cards, rule = game.deal.cards, game.options.matching
    partner = next((other for other in others if rule.matches(cards[first], cards[other])), None)
    assert partner is not None, f"{cards[first]} is left without a partner"
    return first, partner


@pytest.mark.parametrize("pack", [pack for pack in Pack if pack is not Pack.PICTURES])
def test_every_pack_of_cards_clears_under_every_rule(pack):
    rng = Random(0)
    for decks, jokers, matching in product((1, 2, 3, 4), (False, True), Matching):
        play_out({"pack": pack, "decks": decks, "jokers": jokers, "matching": matching}, rng)


def test_every_size_of_the_pictures_pack_clears():
    rng, layouts = Random(0), cycle(Layout)
    for pairs, jokers in product(range(4, 41), (False, True)):
        wishes = {"pack": "pictures", "pairs": pairs, "jokers": jokers, "layout": next(layouts)}
        play_out(wishes, rng)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(WISHES, st.integers(0, 2**32))
def test_any_wishes_lead_by_the_refusals_advice_to_a_game_that_clears(wishes, seed):
    play_out(advised(wishes), Random(seed))


@pytest.mark.parametrize(
    ("changes", "cards"),
    [
        ({}, 52),
        ({"jokers": True}, 54),
        ({"pack": "piquet"}, 32),
        ({"pack": "euchre"}, 24),
        ({"pack": "mini"}, 16),
        ({"pack": "pinochle"}, 48),
        ({"pack": "pictures"}, 36),
        ({"board": "buttons"}, 24),
        ({"board": "buttons", "jokers": True}, 24),
        ({"board": "buttons", "pairs": 6}, 12),
        ({"board": "buttons", "pack": "pictures"}, 24),
        ({"board": "buttons", "pack": "mini"}, 16),
        ({"decks": 4, "jokers": True, "layout": "compact"}, 216),
        ({"decks": 2, "jokers": True, "layout": "heart"}, 108),
    ],
)
def test_how_many_cards(changes, cards):
    assert Options().changed(changes).cards == cards


@pytest.mark.parametrize(
    ("option", "least", "most"),
    [
        ("rounds", 1, 20),
        ("pairs", 4, 40),
        ("decks", 1, 4),
        ("turn_seconds", 10, 600),
        ("reveal_seconds", 2, 60),
        ("computers", 0, 11),
    ],
)
def test_numbers_keep_to_their_ranges(option, least, most):
    pack = {"pack": "pictures" if option == "pairs" else "standard"}
    for value in (least, most):
        assert getattr(Options().changed(pack | {option: value}), option) == value
    for value in (least - 1, most + 1):
        details = {"option": option, "least": least, "most": most}
        assert refusal(**pack, **{option: value}) == ("out_of_range", details)


@pytest.mark.parametrize(
    ("changes", "reason", "details"),
    [
        ({"pairs": 10}, "pairs_need_pictures", {}),
        (
            {"pack": "pictures", "matching": "zebra"},
            "pictures_have_no_colour",
            {"matching": "zebra"},
        ),
        ({"pack": "pictures", "decks": 2}, "pictures_one_deck", {"pairs": 36}),
        ({"pack": "pictures", "decks": 3}, "pictures_one_deck", {"pairs": 40}),
        ({"board": "buttons", "mode": "show"}, "buttons_no_show", {}),
        ({"board": "buttons", "layout": "heart"}, "buttons_need_rows", {"layout": "heart"}),
        (
            {"board": "buttons", "pack": "standard"},
            "buttons_too_many_cards",
            {"cards": 52, "most": 24},
        ),
        (
            {"board": "buttons", "pairs": 12, "jokers": True},
            "buttons_too_many_pairs",
            {"cards": 26, "most": 24, "pairs": 11},
        ),
        ({"mode": "show", "one_flip": True}, "show_needs_extra_turn", {}),
        ({"mode": "show", "layout": "heart"}, "show_needs_rows", {"layout": "heart"}),
        (
            {"pack": "piquet", "decks": 4, "layout": "spaghetti"},
            "too_many_cards",
            {"cards": 128, "layout": "spaghetti", "most": 108, "decks": 3},
        ),
        (
            {"decks": 3, "jokers": True, "layout": "custom"},
            "too_many_cards",
            {"cards": 162, "layout": "custom", "most": 108, "decks": 2},
        ),
    ],
)
def test_senseless_combinations_are_refused_with_their_reason(changes, reason, details):
    assert refusal(**changes) == (reason, details)


@pytest.mark.parametrize("rows", [[4, 4], [4, 4, 2], [4] * 4, [4, 4, 4, 4, 2], [4] * 6])
def test_a_button_board_is_four_across(rows):
    options = Options().changed({"board": "buttons", "pairs": sum(rows) // 2})
    labels = shuffled(options, Random(0)).spread.index
    assert list(Counter(label.row for label in labels).values()) == rows


def test_a_drawing_that_no_longer_fits_is_kept_but_cannot_be_dealt():
    drawn = Options().changed({"pack": "mini", "layout": "custom", "drawing": "#" * 16})
    assert not Lobby(drawn.changed({"rounds": 2}), ()).needs_drawing
    larger = drawn.changed({"jokers": True})
    assert larger.drawing == drawn.drawing
    assert Lobby(larger, ()).needs_drawing


def test_stored_options_come_back_whatever_the_limits():
    options = Options(rounds=99, pack=Pack.PICTURES, matching=Matching.ZEBRA, jokers=True)
    assert Options.of(options.values()) == options


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_replaces_the_last_preset_and_keeps_the_rest(name):
    chosen = {"computers": 2, "level": "hard", "reveal_seconds": 30, "thread": True}
    for last in PRESETS.values():
        current = Options().changed(chosen | last)
        assert preset_with(name, choices_in(current)) == Options.of(chosen | PRESETS[name])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(WISHES, st.sampled_from(list(PRESETS)), st.sampled_from(list(PRESETS)))
def test_a_preset_keeps_or_reports_each_choice_and_leaves_nothing_behind(wishes, first, second):
    chosen = advised(wishes)
    lobby = Lobby(Options().changed(chosen), (), chosen=chosen)
    values = lobby.with_preset(first).options.values()
    assert PRESETS[first].items() <= values.items()
    kept = {option: value for option, value in chosen.items() if values[option] == value}
    assert kept | lobby.replaced_by(first) == chosen
    assert lobby.with_preset(first).with_preset(second) == lobby.with_preset(second)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(WISHES)
def test_options_that_are_quoted_in_a_message_are_read_back(wishes):
    options = Options().changed(advised(wishes) | {"drawing": "#.#\n\n.##"})
    assert Options().changed(read_quoted(quote_options(options.non_defaults()))) == options
