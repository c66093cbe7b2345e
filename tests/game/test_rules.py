"""Properties that hold for any game, whatever is done in it."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.actions import Flip, Kick, Leave, Solve, TimeOut, VoteStop
from bot.game.dealing import shuffled
from bot.game.puzzle import Puzzle
from bot.game.refusal import Refused
from bot.game.rules import apply, replay
from bot.game.view import Phase
from bot.store import codec
from tests.playing import flip_of, label, seated, two_cards

PUZZLE = Puzzle("p", ("bee line",), (":bee", "/", "LINE"))

games = given(
    people=st.integers(1, 5),
    seed=st.integers(0, 10**6),
    options=st.fixed_dictionaries(
        {
            "pack": st.sampled_from(["mini", "euchre"]),
            "rounds": st.integers(1, 3),
            "ties": st.sampled_from(["share", "playoff"]),
            "jokers": st.booleans(),
            "matching": st.sampled_from(["rank", "colour", "zebra"]),
        }
    ),
    twist=st.sampled_from([{}, {"one_flip": True}, {"mode": "show"}, {"layout": "spaghetti"}]),
)
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def any_action(game, rng):
    if game.phase is Phase.BETWEEN_ROUNDS and (not game.round or rng.random() < 0.8):
        return shuffled(game.options, rng, PUZZLE if game.options.mode == "show" else None)
    anyone, roll = rng.randrange(len(game.seats)), rng.random()
    if roll < 0.015:
        return rng.choice([Leave, Kick, VoteStop])(anyone)
    if game.mover is None or roll < 0.05:
        return TimeOut(anyone)
    if not game.lying or roll < 0.1:
        return Solve(game.mover, rng.random() < 0.2)
    if roll < 0.4:
        return flip_of(game, *two_cards(game, True))
    picks = rng.choices(range(len(game.deal.cards)), k=rng.choice([1, 1, 2]))
    return Flip(rng.choice([game.mover, anyone]), tuple(label(game.deal, i) for i in picks), 5)


def played(people, seed, options, twist):
    """Every state of a game played at random to its end, and the actions that were allowed."""
    rng, states, actions = Random(seed), [seated(people, **options, **twist)], []
    for _ in range(20_000):
        if states[-1].phase is Phase.OVER:
            return states, actions
        action = any_action(states[-1], rng)
        with suppress(Refused):
            states.append(apply(states[-1], action))
            actions.append(action)
    raise AssertionError("the game is stuck")


@seeded
@games
def test_cards_are_conserved_and_points_are_pairs(**game):
    for state in played(**game)[0][1:]:
        view = state.view().settled()
        on_table = len(view.face_down) + len(view.face_up)
        taken = sum(seat.round.pairs for seat in view.seats)
        if not (view.puzzle and view.puzzle.answers):  # solving clears the table for points
            assert on_table + 2 * taken == view.options.cards
        if not view.puzzle:
            assert all(seat.points == seat.total.pairs for seat in view.seats)
        assert all(
            seat.total.recalled + seat.total.lucky == seat.total.pairs for seat in view.seats
        )
        assert view.mover is None or view.seats[view.mover].present
        assert all(view.seats[winner].present for winner in view.winners)


@seeded
@games
def test_what_is_stored_replays_to_the_live_state(**game):
    states, actions = played(**game)
    stored = [codec.load_action(codec.dump_action(action)) for action in actions]
    assert list(replay(states[0], stored)) == states


@seeded
@games
def test_a_view_is_the_same_whatever_lies_face_down(**game):
    rng = Random(game["seed"])
    for state in played(**game)[0][1::7]:
        hidden = [index for index in state.lying if index not in state.turned]
        swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        cards = tuple(state.deal.cards[swapped.get(i, i)] for i in range(len(state.deal.cards)))
        assert replace(state, deal=replace(state.deal, cards=cards)).view() == state.view()
        if state.deal.puzzle and state.mover is not None:
            assert state.view().puzzle.answers == ()


def test_a_shuffle_puts_a_card_anywhere():
    options, rng = seated(pack="mini").options, Random(0)
    firsts = Counter(shuffled(options, rng).cards[0] for _ in range(1600))
    assert len(firsts) == 16
    assert 65 < min(firsts.values()) <= max(firsts.values()) < 135
