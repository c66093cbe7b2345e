"""Replays a finished game, for its pictures. Call these in a thread."""

import time
from collections.abc import Iterator

from bot.game.refusal import Refused
from bot.game.state import Game
from bot.game.view import Event, View
from bot.standings.pictures.points import PointsHistory
from bot.store.games import StoredGame

_TURN_ENDS = (Event.MATCHED, Event.MISSED, Event.SOLVED, Event.TIMED_OUT)


def points_history(stored: StoredGame) -> PointsHistory:
    points, deals = [(0,) * len(stored.start.seats)], []
    for game in _replay_in_thread(stored):
        if game.news.event in _TURN_ENDS:
            points.append(tuple(seat.points for seat in game.seats))
        elif game.news.event is Event.DEALT and game.round > 1:
            deals.append(len(points) - 1)
    return PointsHistory(points, deals)


def last_round(stored: StoredGame) -> list[View]:
    """The views of the last round in which a card was turned.

    A game in progress is refused, because its replay would show the players where the cards are.
    """
    played: list[Game] = []
    current: list[Game] = []
    for game in _replay_in_thread(stored):
        if game.news.event is Event.DEALT:
            current = []
        elif game.news.event.turns_a_card:
            played = current
        current.append(game)
    if not played or current[-1].ending is None:
        raise Refused("no_replay")
    return [game.view() for game in played]


def _replay_in_thread(stored: StoredGame) -> Iterator[Game]:
    for game in stored.replay():
        # Releases the GIL. Otherwise the event loop would wait 5 ms each time that it needs it.
        time.sleep(0)
        yield game
