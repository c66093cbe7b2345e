"""Spends Discord's global request limit evenly, on the most urgent requests first."""

import asyncio
import heapq
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from itertools import count

import aiohttp


class Urgency(IntEnum):
    BOARD = 0
    NOTICE = 1
    TIDYING = 2


_urgency = ContextVar("urgency", default=Urgency.BOARD)

# Requests reach Discord less evenly than they leave, so keep a little under the limit.
_HEADROOM = 1.05


@contextmanager
def urgency(level: Urgency) -> Iterator[None]:
    """Requests made in this block wait behind more urgent ones."""
    token = _urgency.set(level)
    try:
        yield
    finally:
        _urgency.reset(token)


class Pacer:
    """Hooks into the HTTP session, and so also paces the retries that discord.py makes itself."""

    def __init__(self, per_second: float) -> None:
        self._gap = _HEADROOM / per_second
        self._next = 0.0
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._order = count()
        self.statuses: Counter[int] = Counter()  # answers so far
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._starting)
        self.trace.on_request_end.append(self._answered)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def take_turn(self) -> None:
        now = time.monotonic()
        if not self._waiting and now >= self._next:
            self._next = now + self._gap
            return
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_later(self._next - now, self._release)
        turn = loop.create_future()
        heapq.heappush(self._waiting, (_urgency.get(), next(self._order), turn))
        await turn

    def _release(self) -> None:
        now = time.monotonic()
        # Timers run late. Making up a little of that keeps the rate without allowing a burst.
        self._next = max(self._next, now - 0.01)
        while self._waiting and self._next <= now:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.done():
                turn.set_result(None)
                self._next += self._gap
        if self._waiting:
            asyncio.get_running_loop().call_later(self._next - now, self._release)

    async def _starting(self, _: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
        # Interactions are outside the limit, and only requests inside it carry the bot's token.
        if "Authorization" in sent.headers:
            await self.take_turn()

    async def _answered(self, _: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
        self.statuses[done.response.status] += 1
