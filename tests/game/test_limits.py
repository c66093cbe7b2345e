"""Each player's own time, the limit on turns, and a channel that is lost."""

from dataclasses import replace
from random import Random

import pytest

from bot.game import flow
from bot.game.actions import Abandon, Leave, OutOfTime, RemoveBot, Solve, Stop, TimeOut
from bot.game.dealing import shuffled
from bot.game.puzzle import Puzzle
from bot.game.rules import apply
from bot.game.seats import Exit
from bot.game.view import Ending, Phase
from bot.store import codec
from tests.playing import dealt, flip_of, match, miss, seated, two_cards

PUZZLE = Puzzle("p", ("Belief",), (":bee", "+", "LEAF"))


def timed(people=2, puzzle=None, **options):
    game = seated(people, pack="mini", **options)
    return apply(game, replace(shuffled(game.options, Random(0), puzzle), seconds_each=60))


def cleared(game):
    while game.lying:
        game = match(game)
    return game


def test_a_player_uses_only_their_own_time():
    game = timed(puzzle=PUZZLE, mode="show")
    game = apply(game, replace(flip_of(game, *two_cards(game, True)), millis=4000))
    game = apply(apply(game, Solve(0, right=False, millis=3000)), TimeOut(1, 20_000))
    assert [seat.millis_left for seat in game.seats] == [53_000, 40_000]


def test_someone_out_of_time_keeps_their_pairs_and_gets_no_turn_in_any_round():
    game = apply(match(match(timed(rounds=2))), OutOfTime(0))
    assert miss(game).mover == 1
    game = apply(cleared(game), shuffled(game.options, Random(1)))
    assert (game.mover, miss(game).mover) == (1, 1)
    game = cleared(game)
    assert [(seat.points, seat.present) for seat in game.seats] == [(2, True), (14, True)]
    assert (game.ending, game.winners) == (Ending.PLAYED_OUT, (1,))


def test_someone_out_of_time_gets_no_last_try():
    game = cleared(apply(match(timed(puzzle=PUZZLE, mode="show")), OutOfTime(0)))
    assert (game.phase, game.mover) == (Phase.LAST_TRIES, 1)
    assert apply(game, Solve(1, right=False)).ending is Ending.PLAYED_OUT


@pytest.mark.parametrize("last", [OutOfTime(2), Leave(2)])
def test_when_nobody_has_time_left_the_game_is_scored_as_it_stands(last):
    before = apply(miss(miss(apply(match(timed(3)), OutOfTime(0)))), OutOfTime(1))
    game = apply(before, last)
    assert (game.ending, game.winners) == (Ending.TIME_UP, (0,))
    assert flow.cuts_round_short(before, game)


def test_someone_who_turned_no_card_in_all_their_time_loses_their_seat():
    assert apply(timed(3), OutOfTime(0)).seats[0].exit is Exit.TIMED_OUT


def test_a_round_at_a_table_ends_as_it_stands_after_5000_turns():
    game = match(dealt(pack="mini"))
    for _ in range(4998):
        game = miss(game)
    assert not game.ending
    ended = miss(game)
    assert (ended.ending, ended.winners, ended.turn) == (Ending.TURN_LIMIT, (0,), 5000)
    assert flow.cuts_round_short(game, ended)
    assert not miss(replace(game, rules_version=2)).ending


def test_each_round_has_its_own_turns():
    game = cleared(replace(dealt(pack="mini", rounds=2), turn=4993))
    assert not miss(apply(game, shuffled(game.options, Random(1)))).ending


def test_a_private_board_ends_after_500_turns():
    game = seated(1, pack="mini")
    game = apply(game, replace(shuffled(game.options, Random(0)), in_order=True))
    game = replace(game, turn=499)
    game = apply(game, flip_of(game, 0, 1))
    assert not game.ending
    assert apply(game, flip_of(game, 2, 3)).ending is Ending.TURN_LIMIT


@pytest.mark.parametrize("action", [Abandon(), Stop()])
def test_the_pairs_count_when_a_game_is_stopped_but_nobody_wins(action):
    before = match(dealt(pack="mini"))
    game = apply(before, action)
    assert (flow.cuts_round_short(before, game), game.winners) == (True, ())


def test_whoever_removed_the_bot_loses_unless_the_others_have_played_on():
    game = apply(match(dealt(3, pack="mini")), RemoveBot(1))
    assert apply(game, Abandon()).winners == (0,)
    assert apply(match(game), Abandon()).winners == ()


@pytest.mark.parametrize(
    ("action", "stored"),
    [
        (TimeOut(1), '["time_out",1]'),
        (TimeOut(1, 20), '["time_out",1,20]'),
        (Solve(1, True), '["solve",1,true]'),
        (Solve(1, True, 20), '["solve",1,true,20]'),
        (OutOfTime(1), '["out_of_time",1]'),
        (RemoveBot(1), '["remove_bot",1]'),
        (Abandon(), '["abandon"]'),
    ],
)
def test_the_stored_form_of_an_action(action, stored):
    assert (codec.dump_action(action), codec.load_action(stored)) == (stored, action)


def test_a_deal_is_stored_with_its_time():
    assert codec.load_action(codec.dump_action(timed().deal)).seconds_each == 60
