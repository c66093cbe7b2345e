"""A server's own cards in the rules, and for computers."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.cards import Emoji, Side
from bot.game.dealing import shuffled
from bot.game.matching import Matching
from bot.game.options import Board, Options
from bot.game.refusal import Refused
from bot.game.server_packs import OwnPairs
from bot.opponents import perfect_turns
from bot.opponents.position import position_of
from bot.store import codec
from tests.packs.lists import SPANISH

WORDS = Options().changed({"pack": "spanish", "pairs": 12})
TEXTS = st.sampled_from([*"abcdefghijklmnopqrstuvwxyzABC"])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=40), st.integers())
def test_a_deal_is_full_and_never_has_one_text_in_two_pairs(words, seed):
    own = OwnPairs.of_words(words)
    cards = own.choose(own.most_dealt, Random(seed))
    assert list(Counter(card.pair for card in cards).values()) == [2] * own.most_dealt
    pairs_of_text = Counter(text for text, _ in {(card.text.lower(), card.pair) for card in cards})
    assert set(pairs_of_text.values()) == {1}


def test_a_front_with_several_backs_does_not_keep_other_pairs_out():
    assert OwnPairs.of_words([("a", "x"), ("a", "y"), ("b", "x")]).most_dealt == 2


def test_every_pair_of_a_list_is_dealt_sooner_or_later():
    words = (*SPANISH, ("dog", "can"))
    own, rng = OwnPairs.of_words(words), Random(0)
    dealt = {card.pair for _ in range(20) for card in shuffled(WORDS, rng, own=own).cards}
    assert dealt == set(range(len(words)))


def test_only_the_two_sides_of_one_pair_match():
    assert Matching.RANK.matches(Side(0, "dog"), Side(0, "perro"))
    assert not Matching.RANK.matches(Side(0, "dog"), Side(1, "gato"))


@pytest.mark.parametrize(
    "own",
    [
        OwnPairs.of_words((f"{a}: 100% *", f"<:{b}:1> 犬 =") for a, b in SPANISH),
        OwnPairs.of_emoji(Emoji(10**18 + n, f"face_{n}", animated=n < 6) for n in range(12)),
    ],
)
def test_a_stored_deal_keeps_its_cards(own):
    deal = shuffled(WORDS, Random(0), own=own)
    assert codec.load_action(codec.dump_action(deal)) == deal
    assert codec.load_options(codec.dump_options(WORDS)).has_server_pack


def test_the_stored_form_of_the_cards_is_fixed():
    assert str(Side(7, "el niño")) == "=7:el%20ni%C3%B1o"
    assert str(Emoji(123, "wave", animated=True)) == "<a:wave:123>"


def test_computers_count_the_two_sides_as_one_pair():
    pictures = Options().changed({"board": "buttons"})
    shown = [Side(0, "dog"), Side(0, "perro"), Side(1, "cat")]
    assert position_of(WORDS, shown) == ((1,), *[(2,)] * 10)
    assert perfect_turns(WORDS) == perfect_turns(pictures)


def test_a_servers_pack_chooses_buttons_and_a_larger_pack_leaves_them():
    assert (WORDS.board, WORDS.cards) == (Board.BUTTONS, 24)
    assert WORDS.changed({"jokers": True}).cards == 24
    assert WORDS.changed({"pack": "standard"}).board is Board.PICTURE
    assert WORDS.changed({"pack": "pictures"}).board is Board.BUTTONS


@pytest.mark.parametrize(
    "change",
    [{"board": "text"}, {"pairs": 13}, {"decks": 2}, {"matching": "zebra"}, {"mode": "show"},
     {"layout": "heart"}],
)  # fmt: skip
def test_options_that_buttons_cannot_show_are_refused(change):
    with pytest.raises(Refused):
        WORDS.changed(change)
