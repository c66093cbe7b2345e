from random import Random

from bot.game.actions import Leave, TimeOut, VoteStop
from bot.game.dealing import shuffled
from bot.game.rules import apply
from bot.game.seats import Level
from bot.opponents import Memory
from tests.opponents.table import computer, moments
from tests.playing import dealt, flip_of, label, two_cards


def after(game, *moves):
    """The memory after these moves, each an action or the indexes of cards to flip."""
    memory = Memory().seeing(game.view())
    for move in moves:
        game = apply(game, flip_of(game, *move) if isinstance(move, tuple) else move)
        memory = memory.seeing(game.view())
    return memory


def test_it_holds_exactly_the_cards_that_have_been_shown():
    for game, memory in moments(dealt(seed=1), [computer(Level.NORMAL)] * 2, Random(1)):
        shown = {*game.seen, *game.turned} & set(game.lying)
        assert sorted((seen.label, seen.card) for seen in memory.sightings) == [
            (label(game.deal, index), game.deal.cards[index]) for index in sorted(shown)
        ]
        assert len(memory.taken) == 52 - len(game.lying)


def test_two_cards_at_once_are_remembered_as_two_in_turn():
    game = dealt()
    a, b = two_cards(game, False)
    memory = after(game, (a, b), (a, b))
    assert memory == after(game, (a,), (b,), (a,), (b,))
    assert [(seen.turn, seen.times) for seen in memory.sightings] == [(2, 2), (2, 2)]


def test_a_vote_in_mid_turn_changes_nothing():
    game = dealt(3)
    assert after(game, (0,), VoteStop(1)) == after(game, (0,))


def test_an_open_card_is_remembered_after_its_turn_is_cut_short():
    game = dealt(3)
    for ending in TimeOut(0), Leave(0):
        memory = after(game, (0,), ending)
        assert [seen.card for seen in memory.sightings] == [game.deal.cards[0]]
        assert not memory.opened_new_card


def test_idle_turns_are_counted_until_something_new_is_shown():
    game = dealt()
    old = two_cards(game, False)
    assert after(game).idle_turns == after(game, old).idle_turns == 0
    assert after(game, old, old).idle_turns == 1
    assert after(game, old, old, TimeOut(0)).idle_turns == 2
    assert after(game, old, old, (old[0], 51)).idle_turns == 0


def test_a_new_round_starts_afresh():
    rng = Random(0)
    *_, (game, memory) = moments(dealt(pack="mini", rounds=2), [computer(Level.HARD)] * 2, rng)
    view = apply(game, shuffled(game.options, rng)).view()
    assert memory.taken
    assert memory.seeing(view) == Memory().seeing(view)
