from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.cards import Side, parse_card
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.server_packs import OwnPairs
from bot.game.word_labels import label_of, padded


def dealt(pairs):
    """The number of cards in a row, and what the buttons read."""
    options = Options().changed({"pack": "list", "pairs": len(pairs)})
    deal = shuffled(options, Random(0), own=OwnPairs.of_words(pairs))
    across = max(label.column for label in deal.spread.index)
    stored = [parse_card(str(card)) for card in deal.cards]
    return across, {card.text: label_of(card, across) for card in stored}


@pytest.mark.parametrize(
    ("longest", "across"), [("sol", 4), ("子ど", 4), ("puerta", 3), ("das Mädchen", 2)]
)
def test_a_row_has_as_many_cards_as_the_longest_side_allows(longest, across):
    found, labels = dealt([("a", "b"), ("c", "d"), ("e", "f"), ("g", longest)])
    assert (found, labels[longest]) == (across, longest)


@pytest.mark.parametrize(
    "text", ["verschwinden", "to look forward", "Geschwindigkeit", "子どもたちの学校"]
)
def test_a_side_of_about_fourteen_letters_is_whole(text):
    assert label_of(Side(0, text), 2) == text


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("to look forward to something", "to look forward t…"),
        ("🇪🇸🇫🇷🇩🇪🇮🇹🇯🇵🇧🇷🇵🇹", "🇪🇸🇫🇷🇩🇪🇮🇹🇯🇵…"),
        ("👨‍👩‍👧", "👨‍👩‍👧"),
    ],
)
def test_a_longer_side_is_cut_between_whole_characters(text, label):
    assert label_of(Side(0, text), 2) == label


def test_sides_that_start_alike_show_where_they_differ():
    drinks = {"Kaffee": "coffee", "Tee": "tea", "Saft": "juice", "Sekt": "wine"}
    _, labels = dealt([(f"Ich hätte gerne einen {de}", en) for de, en in drinks.items()])
    assert {labels[f"Ich hätte gerne einen {de}"] for de in drinks} == {
        f"Ich…{de}" for de in drinks
    }


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("aW 子", max_size=4), min_size=8, max_size=8, unique=True), st.data())
def test_no_two_cards_read_the_same_and_every_label_fits_discord(ends, data):
    starts = st.sampled_from(
        ["Donaudampfschifffahrts", "Donaudampfschiffkapitäns", "Dona" + "x" * 150]
    )
    sides = [f"{data.draw(starts)}{end}." for end in ends]
    across, labels = dealt(list(zip(sides[::2], sides[1::2], strict=True)))
    assert len(set(labels.values())) == 8
    assert all(len(padded(label, across)) <= 80 for label in labels.values())


def test_a_word_list_deals_six_pairs_unless_told_otherwise():
    pairs = [Options().changed(given).pairs for given in ({"pack": "list"}, {"pack": "emoji"})]
    assert pairs == [6, 12]
