"""What each action does to a game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import assert_never

from bot.game import flow, recall
from bot.game.actions import (
    Abandon,
    Action,
    Deal,
    Flip,
    Kick,
    KickIdle,
    Leave,
    OutOfTime,
    RemoveBot,
    Solve,
    Stop,
    TimeOut,
    TimeUp,
    VoteStop,
)
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.refusal import Refused
from bot.game.seats import Exit, Tally, people, stop_votes
from bot.game.state import Game
from bot.game.view import Ending, Event, News, Phase

TIME_OUTS_TO_REMOVE = 3


def apply(game: Game, action: Action) -> Game:
    """The game after `action`. Raises `Refused` if the rules do not allow it."""
    if game.phase is Phase.OVER:
        raise Refused("game_over")
    # A pair stays face up only until the next action.
    game = replace(game, step=game.step + 1, turned=game.turned if len(game.turned) < 2 else ())
    return flow.limit_turns(_act(game, action))


def _act(game: Game, action: Action) -> Game:
    match action:
        case Deal():
            return _deal(game, action)
        case Flip():
            return _flip(_use_time(game, action.seat, action.millis), action)
        case Solve(seat, right, millis):
            return _solve(_use_time(game, seat, millis), seat, right)
        case TimeOut(seat, millis):
            return _time_out(_use_time(game, seat, millis), seat)
        case OutOfTime(seat):
            return _run_out_of_time(game, seat)
        case Leave(seat):
            return _remove_player(game, seat, Exit.LEFT, Event.LEFT)
        case RemoveBot(seat):
            return _remove_player(replace(game, bot_removed=True), seat, Exit.LEFT, Event.LEFT)
        case Kick(seat):
            return _remove_player(game, seat, Exit.KICKED, Event.KICKED)
        case KickIdle(seat):
            return _kick_idle(game, seat)
        case VoteStop(seat):
            return _vote(game, seat)
        case Stop():
            return flow.end_game(replace(game, news=News(Event.STOPPED)), Ending.STOPPED)
        case Abandon():
            # Without a result, whoever removed the bot would avoid their loss.
            ending = Ending.TIME_UP if game.bot_removed else Ending.STOPPED
            return flow.end_game(replace(game, news=News(Event.ABANDONED)), ending)
        case TimeUp():
            return flow.end_game(replace(game, news=News(Event.TIME_UP)), Ending.TIME_UP)
    assert_never(action)


def replay(start: Game, actions: Iterable[Action]) -> Iterator[Game]:
    """`start`, and then the game after each action."""
    return accumulate(actions, apply, initial=start)


def _deal(game: Game, deal: Deal) -> Game:
    if game.phase is not Phase.BETWEEN_ROUNDS:
        raise Refused("already_dealt")
    contenders = flow.next_contenders(game)
    dealer = flow.after(game.dealer, contenders) if game.round else game.dealer
    seats = tuple(replace(seat, earlier=seat.total, round=Tally()) for seat in game.seats)
    if deal.seconds_each and not game.round:
        seats = tuple(replace(seat, millis_left=1000 * deal.seconds_each) for seat in seats)
    game = replace(
        game,
        seats=seats,
        dealer=dealer,
        deal=deal,
        lying=tuple(range(len(deal.cards))),
        seen=(),
        drawn=(),
        tried=(),
        phase=Phase.PLAYING,
        news=News(Event.DEALT, dealer),
        round=game.round + 1,
        earlier_turns=game.turn,
        contenders=contenders,
    )
    return flow.pass_turn(game, dealer)


def _flip(game: Game, flip: Flip) -> Game:
    _require_turn(game, flip.seat)
    turned = _turn_over(game, flip.labels)
    seat = game.seats[flip.seat]
    seat = replace(seat, flips=seat.flips + 1, hurried=False)
    drawn = tuple(dict.fromkeys(game.drawn + turned)) if game.deal.in_order else ()
    game = game.with_seat(flip.seat, seat)
    game = replace(game, turned=turned, drawn=drawn, may_solve=False, bot_removed=False)
    game = _add_tally(game, flip.seat, Tally(millis=flip.millis))
    if len(turned) == 1:
        return replace(game, news=News(Event.OPENED, flip.seat))

    game = game.with_seat(flip.seat, replace(game.seats[flip.seat], time_outs=0))
    matched = game.options.matching.matches(*map(game.card_at, turned))
    game = _add_tally(game, flip.seat, Tally(turns=1) + recall.judge(game, turned, matched))
    if matched:
        return _take_pair(game, flip.seat)
    game = replace(game, seen=_seen_and_turned(game), news=News(Event.MISSED, flip.seat))
    return flow.pass_turn(game, flip.seat)


def _turn_over(game: Game, labels: tuple[Label, ...]) -> tuple[int, ...]:
    """The cards that are face up after `labels` are turned. One bad label refuses them all."""
    if len(set(labels)) < len(labels):
        raise Refused("same_card", label=str(labels[0]))
    spread = game.deal.spread
    for label in labels:
        if label not in spread.index:
            raise _no_such_spot(label, spread)
        if spread.index[label] not in game.lying:
            raise Refused("gap", label=str(label))
    new = tuple(spread.index[label] for label in labels if spread.index[label] != game.open_card)
    if not new:
        raise Refused("already_open", label=str(labels[0]))
    if len(game.turned) + len(new) > 2:
        raise Refused("one_more_only", label=str(spread.spots[game.turned[0]].label))
    return game.turned + new


def _no_such_spot(label: Label, spread: Spread) -> Refused:
    """Rows differ in length on a drawn shape, so it names the end of the row that was meant."""
    if in_row := [each for each in spread.index if each.row == label.row]:
        return Refused("off_row", label=str(label), row=label.row, last=str(max(in_row)))
    first, last = min(spread.index).row, max(spread.index).row
    return Refused("off_board", label=str(label), first=first, last=last)


def _take_pair(game: Game, seat: int) -> Game:
    run = game.run + 1
    game = replace(
        _score(game, seat, Tally(points=1, pairs=1, longest_run=run)),
        lying=tuple(index for index in game.lying if index not in game.turned),
        seen=tuple(index for index in game.seen if index not in game.turned),
        news=News(Event.MATCHED, seat),
    )
    if not game.lying:
        return flow.offer_last_try(game, seat) if game.deal.puzzle else flow.end_round(game)
    if game.options.one_flip:
        return flow.pass_turn(game, seat)
    may_solve = game.deal.puzzle is not None and game.seats[seat].human
    return replace(flow.begin_turn(game, seat), run=run, may_solve=may_solve)


def _solve(game: Game, seat: int, right: bool) -> Game:
    if game.deal.puzzle is None:
        raise Refused("no_rebus")
    _require_turn(game, seat)
    if not game.may_solve:
        raise Refused("pair_first")
    game = game.with_seat(seat, replace(game.seats[seat], time_outs=0, hurried=False))
    if not right:
        return flow.pass_turn(replace(game, news=News(Event.GUESSED_WRONG, seat)), seat)
    game = _score(game, seat, Tally(points=max(1, len(game.lying) // 2)))
    return flow.end_round(replace(game, lying=(), seen=(), news=News(Event.SOLVED, seat)))


def _time_out(game: Game, index: int) -> Game:
    _require_turn(game, index)
    game = _add_tally(game, index, recall.judge(game, game.turned, matched=False))
    seat = game.seats[index]
    game = game.with_seat(index, replace(seat, time_outs=seat.time_outs + 1, hurried=True))
    if seat.time_outs + 1 >= TIME_OUTS_TO_REMOVE:
        return _remove_player(game, index, Exit.TIMED_OUT, Event.REMOVED)
    return _end_turn_early(replace(game, news=News(Event.TIMED_OUT, index)), index)


def _run_out_of_time(game: Game, index: int) -> Game:
    """Someone who turned no card in all of their time has not come, and loses their seat."""
    _require_turn(game, index)
    game = game.with_seat(index, replace(game.seats[index], millis_left=0, out_of_time=True))
    if not game.seats[index].flips:
        return _remove_player(game, index, Exit.TIMED_OUT, Event.OUT_OF_TIME)
    return _end_turn_early(replace(game, news=News(Event.OUT_OF_TIME, index)), index)


def _use_time(game: Game, index: int, millis: int) -> Game:
    seat = game.seats[index]
    if seat.millis_left is None:
        return game
    return game.with_seat(index, replace(seat, millis_left=max(0, seat.millis_left - millis)))


def _kick_idle(game: Game, index: int) -> Game:
    _require_seat(game, index)
    if not game.seats[index].hurried:
        raise Refused("kick_not_idle")
    return _remove_player(game, index, Exit.TIMED_OUT, Event.KICKED_IDLE)


def _remove_player(game: Game, index: int, why: Exit, event: Event) -> Game:
    _require_seat(game, index)
    game = replace(
        game.with_seat(index, replace(game.seats[index], exit=why)),
        contenders=tuple(seat for seat in game.contenders if seat != index),
        news=News(event, index),
    )
    if not people(game.seats):
        return flow.end_game(game, Ending.FORFEIT if _others_forfeited(game) else Ending.DESERTED)
    if sum(seat.present for seat in game.seats) == 1:
        return flow.end_game(game, Ending.FORFEIT)
    if game.phase is Phase.BETWEEN_ROUNDS:
        if not flow.next_contenders(game):
            return flow.end_game(game, Ending.PLAYED_OUT)
    elif len(game.contenders) == 1:  # a play-off with nobody left to play
        return flow.end_game(game, Ending.PLAYED_OUT)
    if game.rules_version >= 2:
        # Otherwise a loser could leave to turn the votes into a majority, and so cancel the loss.
        game = replace(game, seats=tuple(replace(seat, votes_stop=False) for seat in game.seats))
    return _count_votes(_end_turn_early(game, index) if game.mover == index else game)


def _vote(game: Game, index: int) -> Game:
    _require_seat(game, index)
    seat = game.seats[index]
    game = game.with_seat(index, replace(seat, votes_stop=True))
    game = _count_votes(replace(game, news=News(Event.VOTED, index)))
    # A repeated vote can succeed, if the scores have become level since the first.
    if seat.votes_stop and not game.ending:
        raise Refused("already_voted")
    return game


def _count_votes(game: Game) -> Game:
    votes, needed = stop_votes(game.seats, needs_leaders=game.rules_version >= 2)
    if votes < needed or game.ending:
        return game
    return flow.end_game(game, Ending.FORFEIT if _others_forfeited(game) else Ending.STOPPED)


def _others_forfeited(game: Game) -> bool:
    """Whether several people were dealt in, and at most one is still playing the computers.

    Such a game has a result even if that person stops or leaves, so that the others still lose.
    """
    dealt_in = sum(seat.human for seat in game.seats)
    return game.rules_version >= 2 and not game.kicked and len(people(game.seats)) <= 1 < dealt_in


def _end_turn_early(game: Game, seat: int) -> Game:
    return flow.pass_turn(replace(game, seen=_seen_and_turned(game), turned=()), seat)


def _seen_and_turned(game: Game) -> tuple[int, ...]:
    return game.seen + tuple(index for index in game.turned if index not in game.seen)


def _score(game: Game, index: int, tally: Tally) -> Game:
    """Scoring withdraws the player's vote to stop, so that an old vote cannot cancel a new lead."""
    seat = game.seats[index]
    if seat.votes_stop and game.rules_version >= 2:
        game = game.with_seat(index, replace(seat, votes_stop=False))
    return _add_tally(game, index, tally)


def _add_tally(game: Game, index: int, tally: Tally) -> Game:
    seat = game.seats[index]
    return game.with_seat(index, replace(seat, round=seat.round + tally))


def _require_seat(game: Game, seat: int) -> None:
    if not game.seats[seat].present:
        raise Refused("not_seated")


def _require_turn(game: Game, seat: int) -> None:
    _require_seat(game, seat)
    if game.phase is Phase.BETWEEN_ROUNDS:
        raise Refused("between_rounds")
    if game.mover != seat:
        raise Refused("not_your_turn")
