from dataclasses import replace
from itertools import groupby, pairwise
from random import Random

import pytest

from bot.game.dealing import shuffled
from bot.game.matching import Matching
from bot.game.options import Options
from bot.game.seats import Person
from bot.game.server_packs import OwnPairs
from bot.party.rules.facts import Ending
from bot.party.rules.party import Party
from bot.party.rules.scoring import Score, Tap, Timing
from bot.party.rules.script import round_sizes, write_script
from bot.party.rules.view import Phase

ADA, BO, CY = (Person(number, name) for number, name in enumerate(["Ada", "Bo", "Cy"], 1))
TIMING = Timing(half=4, asked_at=100).with_hint(104)


def new_party(*sizes, seed=0):
    rng = Random(seed)
    options = (
        Options().changed({"pack": "pictures", "board": "buttons", "pairs": n}) for n in sizes
    )
    return Party(write_script([shuffled(each, rng) for each in options], rng))


def at_question(party, round_=None):
    while party.step.phase is not Phase.QUESTION or round_ not in (None, party.step.round):
        party = party.next()
    return party


def answer(party, *answers, round_=None, timing=TIMING):
    """Each answer is a person, whether they are right, and the seconds that they take."""
    party = at_question(party, round_)
    right = party.step.cards[1]
    wrong = next(card for card in party.step.hint if card != right)
    taps = {p.id: Tap(p, right if ok else wrong, 100 + seconds) for p, ok, seconds in answers}
    return party.answered(taps, timing)


@pytest.mark.parametrize("pairs", [4, 6, 8, 12])
@pytest.mark.parametrize("seed", range(20))
def test_a_round_asks_only_for_what_was_shown_and_never_keeps_players_waiting(pairs, seed):
    (deal,), steps = new_party(pairs, seed=seed).script
    in_play, seen = set(), set()
    for before, step in pairwise(steps):
        if step.phase is Phase.WATCH:
            [card] = step.cards
            assert not any(Matching.RANK.matches(deal.cards[card], deal.cards[s]) for s in seen)
            in_play.add(card), seen.add(card)
        elif step.phase is Phase.QUESTION:
            new, right = step.cards
            assert new not in seen
            assert Matching.RANK.matches(deal.cards[new], deal.cards[right])
            assert 2 <= len(in_play) <= 4
            assert before.cards != (right,)
            assert right in step.hint
            assert set(step.hint) <= in_play
            assert len(step.hint) == min(3, len(in_play))
            in_play.remove(right), seen.add(new)
    phases = [step.phase for step in steps]
    assert phases.count(Phase.QUESTION) == pairs - 1
    idle = groupby(phases, lambda phase: phase in (Phase.WATCH, Phase.ANSWER))
    assert max(len([*run]) for waiting, run in idle if waiting) <= 3


def test_the_right_card_has_no_usual_place_in_the_hint():
    steps = (s for seed in range(100) for s in new_party(12, seed=seed).script.steps)
    places = [s.hint.index(s.cards[1]) for s in steps if len(s.hint) == 3]
    assert all(0.28 < places.count(place) / len(places) < 0.39 for place in range(3))


def test_the_view_of_a_question_is_the_same_whichever_card_is_right():
    party = at_question(new_party(8))
    (deal,), steps = party.script
    new, right = party.step.cards
    other = next(card for card in party.step.hint if card != right)
    cards = [*deal.cards]
    cards[right], cards[other] = cards[other], cards[right]
    steps = [s._replace(cards=(new, other)) if s is party.step else s for s in steps]
    script = party.script._replace(deals=[replace(deal, cards=tuple(cards))], steps=steps)
    for hinted in (False, True):
        assert replace(party, script=script).view(hinted=hinted) == party.view(hinted=hinted)
    assert not party.view().hint


@pytest.mark.parametrize(
    ("seconds", "score"),
    [(1.25, Score(2, 1250)), (4.5, Score(2, 4500)), (4.51, Score(1, 4510)), (8.5, Score(1, 8500))],
)
def test_an_answer_earns_less_after_the_hint(seconds, score):
    assert answer(new_party(8), (ADA, True, seconds)).players[ADA.id].score == score


def test_a_late_tap_is_no_answer_unless_the_hint_was_late_too():
    assert not answer(new_party(8), (ADA, True, 8.6)).players
    slow = Timing(half=4, asked_at=100).with_hint(107)
    party = answer(new_party(8), (ADA, True, 7), (BO, True, 11), timing=slow)
    assert [each.score.points for each in party.standings] == [2, 1]


def test_the_best_two_rounds_count_and_time_breaks_a_tie():
    party = new_party(8, 8, 8)
    party = answer(party, (ADA, True, 3), (CY, False, 1), round_=0)
    party = answer(party, (ADA, True, 2), (BO, True, 1), round_=1)
    party = answer(party, (ADA, True, 2), (BO, True, 2), round_=2)
    assert [each[:3] for each in party.standings] == [
        (1, BO, Score(4, 3000)),
        (2, ADA, Score(4, 4000)),
        (3, CY, Score()),
    ]


@pytest.mark.parametrize(
    ("stopper", "places"),
    [(ADA, [(1, BO), (2, ADA), (3, CY)]), (CY, [(1, ADA), (2, BO), (3, CY)])],
)
def test_whoever_stops_it_cannot_win_and_loses_nothing_else(stopper, places):
    party = answer(new_party(8), (ADA, True, 1), (BO, True, 2), (CY, True, 3))
    assert [each[:2] for each in party.final_standings(stopper.id)] == places


def test_a_stopper_does_not_share_a_win():
    party = answer(new_party(8), (ADA, True, 1), (BO, True, 1))
    assert [each.place for each in party.standings] == [1, 1]
    assert [each[:2] for each in party.final_standings(ADA.id)] == [(1, BO), (2, ADA)]


def test_a_stopper_who_plays_alone_does_not_win():
    [alone] = answer(new_party(8), (ADA, True, 1)).final_standings(ADA.id)
    assert alone.place != 1


def test_those_who_answered_either_of_the_last_two_questions_are_expected():
    party = answer(new_party(8), (ADA, True, 1), (BO, False, 1))
    party = answer(party, (BO, True, 1))
    assert at_question(party).expected() == {ADA.id, BO.id}
    assert at_question(answer(party, (CY, True, 1))).expected() == {BO.id, CY.id}


def test_five_unanswered_questions_in_a_row_end_it():
    party = answer(answer(new_party(12)), (ADA, False, 1))
    for _ in range(4):
        party = answer(party)
    assert party.ending is None
    assert answer(party).ending is Ending.UNANSWERED


def test_no_pair_comes_again_until_the_pack_is_used_up():
    pack = OwnPairs.of_words((f"front {n}", f"back {n}") for n in range(15))
    first, second, third = (set(each.pairs) for each in pack.rounds([6, 6, 6], Random(1)))
    assert not first & second
    assert first | second | third == set(pack.pairs)
    assert round_sizes(5) == [8, 10, 12, 12, 12]
    assert round_sizes(1) == [8]
