"""Play-offs and recall, which need particular runs of play."""

from random import Random

import pytest

from bot.game.actions import Leave, TimeOut
from bot.game.dealing import shuffled
from bot.game.rules import apply
from bot.game.seats import Tally
from bot.game.view import Phase
from tests.playing import dealt, flip_of, match, miss, two_cards


def redealt(game):
    return apply(game, shuffled(game.options, Random(game.step)))


def shared_out(game, takers):
    """The round played so that `takers` take the pairs, in that order."""
    for taker in takers:
        while game.mover != taker:
            game = miss(game)
        game = match(game)
    return game


TIE = [0] * 4 + [1] * 4


def test_only_the_tied_leaders_play_off():
    game = redealt(shared_out(dealt(3, pack="mini", ties="playoff"), TIE))
    assert (game.view().playoff, game.contenders) == (1, (0, 1))
    assert {miss(game).mover, game.mover} == {0, 1}
    assert shared_out(game, [1] * 8).winners == (1,)


def test_five_tied_playoffs_share_the_win():
    game = shared_out(dealt(pack="mini", ties="playoff"), TIE)
    for _ in range(5):
        assert game.phase is Phase.BETWEEN_ROUNDS
        game = shared_out(redealt(game), TIE)
    assert game.winners == (0, 1)


@pytest.mark.parametrize("after_the_deal", [False, True])
def test_leaving_a_playoff_concedes_it(after_the_deal):
    game = shared_out(dealt(3, pack="mini", ties="playoff"), TIE)
    game = apply(redealt(game) if after_the_deal else game, Leave(0))
    assert (game.winners, game.view().places) == ((1,), (3, 1, 2))


def recall(game):
    tally = sum((seat.total for seat in game.seats), Tally())
    return tally.chances, tally.recalled, tally.lucky


@pytest.mark.parametrize("matching", ["rank", "colour", "zebra"])
def test_recall_counts_only_turns_with_a_pair_to_remember(matching):
    game = dealt(matching=matching)
    a, partner = two_cards(game, True)
    others = [i for i in game.lying if game.deal.cards[i].rank != game.deal.cards[a].rank]
    b = others[0]
    c = next(i for i in others if game.deal.cards[i].rank != game.deal.cards[b].rank)
    assert recall(apply(game, flip_of(game, a, partner))) == (0, 0, 1)

    game = apply(game, flip_of(game, a, b))
    assert recall(game) == (0, 0, 0)
    assert recall(apply(game, flip_of(game, partner, a))) == (1, 1, 0)
    assert recall(apply(game, flip_of(game, partner, c))) == (1, 0, 0)

    game = apply(game, flip_of(game, c, partner))  # the partner came too late to be a chance
    assert recall(game) == (0, 0, 0)
    assert recall(apply(game, TimeOut(game.mover))) == (1, 0, 0)
