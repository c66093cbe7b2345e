from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

from bot.game.cards import parse_card
from bot.game.options import Options
from bot.opponents.one_partner import leads
from bot.opponents.position import HALF_KNOWN_PAIR, UNSEEN_PAIR, cards_of, position_of
from bot.opponents.shares import Table
from bot.opponents.tactics import best_shares, should_hold_back, should_pass

DUEL = Table(2, one_flip=False)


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


def test_leads_that_can_be_checked_on_paper():
    # With two pairs the mover takes both one time in three, and otherwise loses both.
    assert leads(2, one_flip=False) == pytest.approx((-2 / 3, 2 / 3, 2))
    assert leads(26, one_flip=False)[26] == pytest.approx(26)


def brute_force(matching, players, one_flip):
    """A search over the cards themselves. Of two players, either may turn a known card first."""

    def match(a, b):
        return matching.matches(parse_card(a), parse_card(b))

    def picks(cards):
        return [(card, cards[:i] + cards[i + 1 :]) for i, card in enumerate(cards)]

    def mean(cases):
        return [fmean(seat) for seat in zip(*cases, strict=True)]

    def best(moves):
        return max(moves, key=lambda shares: round(shares[0], 9))

    def ending(a, b, known, unseen):
        matched = match(a, b)
        later = search(known if matched else tuple(sorted((*known, a, b))), unseen)
        next_mover = 0 if matched and not one_flip else 1
        return [later[seat - next_mover] + (matched and seat == 0) for seat in range(players)]

    def unseen_second(first, known, unseen):
        return mean([ending(first, card, known, rest) for card, rest in picks(unseen)])

    def best_second(first, known, unseen):
        for card, rest in picks(known):
            if match(first, card):
                return ending(first, card, rest, unseen)
        olds = [ending(first, card, rest, unseen) for card, rest in picks(known)]
        return best([unseen_second(first, known, unseen), *olds])

    @cache
    def search(known, unseen):
        for first, rest in picks(known):
            if any(match(first, card) for card in rest):
                return best_second(first, rest, unseen)
        if not unseen:
            return [0] * players
        moves = [mean([best_second(card, known, rest) for card, rest in picks(unseen)])]
        if players == 2:
            moves += [unseen_second(card, rest, unseen) for card, rest in picks(known)]
            moves += [[len(known + unseen) / 4] * 2] * (len(known) >= 2)
        return best(moves)

    return search


@pytest.mark.parametrize(("players", "one_flip"), [(2, False), (2, True), (3, False), (5, True)])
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
def test_shares_agree_with_brute_force(changes, left, players, one_flip):
    options = Options().changed({"pack": "mini", **changes})
    search, table = brute_force(options.matching, players, one_flip), Table(players, one_flip)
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
        assert best_shares(position_of(options, shown), table) == pytest.approx(expected), known


def test_beyond_the_horizon_it_holds_back_once_a_gift_is_likelier_than_luck():
    def classic(known):
        return ((3,),) * known + ((4,),) * (13 - known)

    assert not should_hold_back(classic(1), (3,), DUEL)
    assert should_hold_back(classic(3), (3,), DUEL)
    assert not should_hold_back(classic(3), (3,), Table(12, one_flip=False))
