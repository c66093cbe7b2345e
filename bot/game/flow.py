"""Whose turn comes next, and when a round or the game ends."""

from dataclasses import replace

from bot.game.options import Ties
from bot.game.state import Game
from bot.game.view import Ending, Phase

MOST_PLAYOFFS = 5


def after(seat: int, among: tuple[int, ...]) -> int:
    """The next of `among` round the table."""
    return next((other for other in among if other > seat), among[0])


def begin_turn(game: Game, seat: int) -> Game:
    return replace(game, mover=seat, turn=game.turn + 1, run=0, may_solve=False)


def pass_turn(game: Game, seat: int) -> Game:
    if game.phase is Phase.LAST_TRIES:
        return offer_last_try(replace(game, tried=(*game.tried, seat)), seat)
    return begin_turn(game, after(seat, game.contenders))


def offer_last_try(game: Game, seat: int) -> Game:
    """Offers the rebus to the first person, from `seat` on, who has not had a last try."""
    waiting = tuple(s for s in game.contenders if game.seats[s].human and s not in game.tried)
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
