"""The one queue for slow work that no board waits for: summaries, replays, podiums and charts.

It has one thread, which leaves the other core and most of the GIL to the boards. Servers take
turns, and long work goes a few steps at a time, so a server waits for at most one step of each
other server. What members ask for is also limited in number.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar, TypeVarTuple

from bot.game.refusal import Refused
from bot.live.locks import Locks

_Value = TypeVar("_Value")
_Arguments = TypeVarTuple("_Arguments")

MOST_REQUESTS_IN_A_SERVER = 24  # a full table and its spectators, who all ask for the replay

_THREAD = ThreadPoolExecutor(1, "work_queue")
_turns = Locks()  # by server. Only the holder has a step in the thread's own queue
_requests: dict[int, int] = {}  # the server's id, by the id of the member who is waiting


@contextmanager
def requested_by(guild_id: int, user_id: int) -> Iterator[None]:
    """Put it round work that a member asks for. Refuses if they or their server ask too much."""
    if user_id in _requests or [*_requests.values()].count(guild_id) >= MOST_REQUESTS_IN_A_SERVER:
        raise Refused("queue_full")
    _requests[user_id] = guild_id
    try:
        yield
    finally:
        del _requests[user_id]


async def in_thread(
    guild_id: int, work: Callable[[*_Arguments], _Value], *arguments: *_Arguments
) -> _Value:
    """One step, in the server's next turn."""
    async with _turns[guild_id]:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)


async def in_steps(guild_id: int, values: Iterator[_Value], at_once: int) -> AsyncIterator[_Value]:
    """Values that are slow to make, with `at_once` of them in each step."""
    while taken := await in_thread(guild_id, _take, values, at_once):
        for value in taken:
            yield value


def _take(values: Iterator[_Value], count: int) -> list[_Value]:
    taken = []
    for value in islice(values, count):
        # Releases the GIL. Otherwise the event loop would wait 5 ms each time that it needs it.
        time.sleep(0)
        taken.append(value)
    return taken
