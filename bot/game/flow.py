"""Whose turn comes next, and when a round or the game ends."""

from dataclasses import replace

from bot.game.options import Ties
from bot.game.seats import people
from bot.game.state import Game
from bot.game.view import Ending, Phase

MOST_PLAYOFFS = 5
# In a round. A game is loaded by replaying it, so it must not grow for ever.
MOST_TURNS = 5000
MOST_PRIVATE_TURNS = 500


def after(seat: int, among: tuple[int, ...]) -> int:
    """The first seat in `among` that comes after `seat`. The first seat follows the last."""
    return next((other for other in among if other > seat), among[0])


def begin_turn(game: Game, seat: int) -> Game:
    return replace(game, mover=seat, turn=game.turn + 1, run=0, may_solve=False)


def pass_turn(game: Game, seat: int) -> Game:
    if game.phase is Phase.LAST_TRIES:
        return offer_last_try(replace(game, tried=(*game.tried, seat)), seat)
    if movers := _with_time_left(game):
        return begin_turn(game, after(seat, movers))
    return end_game(game, Ending.TIME_UP)


def _with_time_left(game: Game) -> tuple[int, ...]:
    return tuple(seat for seat in game.contenders if not game.seats[seat].out_of_time)


def limit_turns(game: Game) -> Game:
    """Ends the game as it stands, if the turn that has just begun is one too many."""
    most = MOST_PRIVATE_TURNS if game.deal.in_order else MOST_TURNS
    too_many = game.turn - game.earlier_turns > most and game.rules_version >= 3
    if too_many and game.phase is Phase.PLAYING:
        return end_game(replace(game, turn=game.turn - 1), Ending.TURN_LIMIT)
    return game


def offer_last_try(game: Game, seat: int) -> Game:
    """Gives the turn to the first person, starting at `seat`, who has not had a last try."""
    waiting = tuple(s for s in _with_time_left(game) if game.seats[s].human and s not in game.tried)
    if not waiting:
        return end_round(game)
    game = begin_turn(game, after(seat - 1, waiting))
    return replace(game, phase=Phase.LAST_TRIES, may_solve=True)


def end_round(game: Game) -> Game:
    game = replace(
        game, phase=Phase.BETWEEN_ROUNDS, mover=None, may_solve=False, rounds_finished=game.round
    )
    return game if next_contenders(game) else end_game(game, Ending.PLAYED_OUT)


def next_contenders(game: Game) -> tuple[int, ...]:
    """Who plays the next round: everyone, the tied leaders, or nobody if the game is decided."""
    played, options = game.rounds_finished, game.options
    if played < options.rounds:
        return tuple(index for index, seat in enumerate(game.seats) if seat.present)
    tied = len(game.leaders) > 1 and options.ties is Ties.PLAYOFF
    return game.leaders if tied and played < options.rounds + MOST_PLAYOFFS else ()


def end_game(game: Game, ending: Ending) -> Game:
    return replace(game, phase=Phase.OVER, ending=ending, mover=None, may_solve=False)


def cuts_round_short(before: Game, game: Game) -> bool:
    """Whether the action from `before` to `game` makes the pairs of an unfinished round count.

    That is so when it ends the game or leaves only one person. So nobody can take away the pairs
    that another has won.
    """
    if game.news.event.turns_a_card and game.ending is not Ending.TURN_LIMIT:
        return False
    if game.rules_version < 2 or before.rounds_finished == before.round:
        return False
    ended_early = game.ending is not None and game.rounds_finished < game.round
    return (
        len(people(before.seats)) >= 2
        and (ended_early or len(people(game.seats)) < 2)
        and any(seat.round.pairs for seat in game.seats)
    )
