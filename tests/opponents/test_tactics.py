from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

from bot.game.cards import parse_card
from bot.game.options import Options
from bot.opponents.one_partner import worths
from bot.opponents.position import HALF_KNOWN_PAIR, UNSEEN_PAIR, cards_of, position_of
from bot.opponents.stakes import Stakes
from bot.opponents.tactics import should_hold_back, should_pass, worth

DUEL = Stakes.of(2, one_flip=False)


def one_partner(pairs, known):
    return (HALF_KNOWN_PAIR,) * known + (UNSEEN_PAIR,) * (pairs - known)


def new_cards_turned(pairs, known):
    if should_pass(one_partner(pairs, known), DUEL):
        return 0
    return 1 if should_hold_back(one_partner(pairs, known + 1), HALF_KNOWN_PAIR, DUEL) else 2


def test_the_best_moves_follow_zwick_and_patersons_rule():
    for pairs in range(2, 109):
        for known in range(pairs):
            if (pairs + known) % 2 and 3 * known >= 2 * (pairs + 1):
                expected = 0
            elif (known and (pairs + known) % 2 == 0) or (pairs, known) == (6, 1):
                expected = 1
            else:
                expected = 2
            assert new_cards_turned(pairs, known) == expected, (pairs, known)


def test_worths_that_can_be_checked_on_paper():
    # With two pairs the mover takes both one time in three, and otherwise loses both.
    assert worths(2, DUEL) == pytest.approx((-2 / 3, 2 / 3, 2))
    assert worths(26, DUEL)[26] == pytest.approx(26)


def brute_force(matching, players, one_flip):
    """A search over the cards themselves, in which a known card may also be turned first."""
    rival = -1 / (players - 1)

    def match(a, b):
        return matching.matches(parse_card(a), parse_card(b))

    def picks(cards):
        return [(card, cards[:i] + cards[i + 1 :]) for i, card in enumerate(cards)]

    def ending(a, b, known, unseen):
        if match(a, b):
            return 1 + (rival if one_flip else 1) * search(known, unseen)
        return rival * search(tuple(sorted((*known, a, b))), unseen)

    def unseen_second(first, known, unseen):
        return fmean(ending(first, card, known, rest) for card, rest in picks(unseen))

    def best_second(first, known, unseen):
        olds = [(card, rest) for card, rest in picks(known) if match(first, card)]
        if olds:
            return ending(first, *olds[0], unseen)
        olds = [ending(first, card, rest, unseen) for card, rest in picks(known)]
        return max([unseen_second(first, known, unseen), *olds])

    @cache
    def search(known, unseen):
        for first, rest in picks(known):
            if any(match(first, card) for card in rest):
                return best_second(first, rest, unseen)
        if not unseen:
            return 0
        moves = [fmean(best_second(card, known, rest) for card, rest in picks(unseen))]
        moves += [unseen_second(card, rest, unseen) for card, rest in picks(known)]
        return max(moves + [0] * (len(known) >= 2))

    return search


@pytest.mark.parametrize(("players", "one_flip"), [(2, False), (2, True), (5, False)])
@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ({"matching": "colour"}, "Ac As Ad Ah Kc Ks Kd Kh"),
        ({"jokers": True}, "Ac As Ad Ah Kc Ks Kd Kh * *"),
        ({"decks": 2}, "Ac Ac As As Ad Ad Kc Kc Ks Ks"),
        ({"matching": "zebra", "jokers": True}, "Ac As Ad Ah Kc Ks Kd Kh * *"),
        ({"matching": "zebra", "decks": 2}, "Ac Ac As Ad Ad Ah Kc Kd"),
    ],
)
def test_worths_agree_with_brute_force(changes, left, players, one_flip):
    options = Options().changed({"pack": "mini", **changes})
    search, stakes = brute_force(options.matching, players, one_flip), Stakes.of(players, one_flip)
    cards = sorted(left.split())
    for known in (known for count in range(4) for known in combinations(cards, count)):
        if any(options.matching.matches(*map(parse_card, two)) for two in combinations(known, 2)):
            continue
        unseen, shown = list(cards), cards_of(options)
        for code in known:
            unseen.remove(code)
        for code in unseen:
            shown.remove(parse_card(code))
        expected = search(known, tuple(unseen))
        assert worth(position_of(options, shown), stakes) == pytest.approx(expected), known


def test_beyond_the_horizon_it_holds_back_once_a_gift_is_likelier_than_luck():
    def classic(known):
        return ((3,),) * known + ((4,),) * (13 - known)

    assert not should_hold_back(classic(1), (3,), DUEL)
    assert should_hold_back(classic(3), (3,), DUEL)
    assert not should_hold_back(classic(3), (3,), Stakes.of(12, one_flip=False))
