"""Plays finished games again, in the work queue."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from typing import NamedTuple

from bot.game.state import Game
from bot.game.view import Event, View
from bot.live.work_queue import in_steps
from bot.store.games import StoredGame

_ACTIONS_AT_ONCE = 100  # about 10 ms


class Playback(NamedTuple):
    """How a game went."""

    points: Sequence[tuple[int, ...]]  # of each seat, at the start and after each turn
    deals: Sequence[int]  # the turns after which a new round began
    last_round: Mapping[int, Event]  # by step: the last round in which a card was turned
    end: View


async def play_back(stored: StoredGame) -> Playback:
    game = stored.start
    points, deals = [(0,) * len(game.seats)], []
    played: dict[int, Event] = {}
    current: dict[int, Event] = {}
    async for game in _replay(stored):
        event = game.news.event
        if event is Event.DEALT:
            current = {}
            deals += [len(points) - 1] if game.round > 1 else []
        elif event.turns_a_card:
            played = current
        if event in (Event.MATCHED, Event.MISSED, Event.SOLVED, Event.TIMED_OUT):
            points.append(tuple(seat.points for seat in game.seats))
        current[game.step] = event
    return Playback(points, deals, played, game.view())


async def views_at(stored: StoredGame, steps: Collection[int]) -> list[View]:
    return [game.view() async for game in _replay(stored) if game.step in steps]


def _replay(stored: StoredGame) -> AsyncIterator[Game]:
    return in_steps(stored.guild_id, stored.replay(), _ACTIONS_AT_ONCE)
