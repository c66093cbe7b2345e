"""Plays finished games again and draws them, without delaying any table.

All of it runs in one thread, which leaves the other core and most of the GIL to the boards. Long
work goes there a few steps at a time, so a short game never waits for the whole of a long one.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple, TypeVar, TypeVarTuple

from bot.game.view import Event, View
from bot.store.games import StoredGame

_Value = TypeVar("_Value")
_Arguments = TypeVarTuple("_Arguments")

_THREAD = ThreadPoolExecutor(1, "results")
# Each takes about 10 ms.
_ACTIONS_AT_ONCE, _FRAMES_AT_ONCE = 100, 3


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
    async for game in _in_steps(stored.replay(), _ACTIONS_AT_ONCE):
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
    games = _in_steps(stored.replay(), _ACTIONS_AT_ONCE)
    return [game.view() async for game in games if game.step in steps]


async def joined(parts: Iterator[bytes]) -> bytes:
    """A file whose parts are slow to make."""
    return b"".join([part async for part in _in_steps(parts, _FRAMES_AT_ONCE)])


async def in_thread(work: Callable[[*_Arguments], _Value], *arguments: *_Arguments) -> _Value:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)


async def _in_steps(values: Iterator[_Value], at_once: int) -> AsyncIterator[_Value]:
    while taken := await in_thread(_take, values, at_once):
        for value in taken:
            yield value


def _take(values: Iterator[_Value], count: int) -> list[_Value]:
    taken = []
    for value in islice(values, count):
        # Releases the GIL. Otherwise the event loop would wait 5 ms each time that it needs it.
        time.sleep(0)
        taken.append(value)
    return taken
