"""Spends Discord's global request limit evenly, and shares it between servers.

Servers with requests waiting take turns, so a quiet server waits for at most one request of each
other server. Within a server the request that is due first goes first. A request that is not urgent
is due a little after it was made, so newer requests delay it only for that long.
"""

import asyncio
import heapq
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count

import aiohttp
import discord
from cachetools import LRUCache


class Urgency(IntEnum):
    BOARD = 0  # showing a board, or deleting an old one
    NOTICE = 1
    TIDYING = 2


_DUE_AFTER_SECONDS = {Urgency.BOARD: 0, Urgency.NOTICE: 2, Urgency.TIDYING: 5}
_urgency = ContextVar("urgency", default=Urgency.BOARD)

# Requests reach Discord less evenly than they leave, so keep a little under the limit.
_HEADROOM = 1.05
# Timers run late. Making up this much keeps the rate without allowing a burst.
_CATCH_UP_SECONDS = 0.01

_SUBJECT = re.compile(r"/(channels|guilds)/(\d+)")
_CHANNELS_REMEMBERED = 10_000


@contextmanager
def urgency(level: Urgency) -> Iterator[None]:
    """Sets the urgency of the requests that are made in this block."""
    token = _urgency.set(level)
    try:
        yield
    finally:
        _urgency.reset(token)


class ServerFinder:
    """Finds the server that a request is for from its path, so that no caller has to name it."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # `get_channel` searches every server, and forgets a thread when it is archived.
        self._by_channel: LRUCache[int, int] = LRUCache(_CHANNELS_REMEMBERED)

    def __call__(self, path: str) -> int | None:
        if not (match := _SUBJECT.search(path)):
            return None
        subject_id = int(match[2])
        if match[1] == "guilds":
            return subject_id
        if subject_id not in self._by_channel:
            channel = self._client.get_channel(subject_id)
            if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
                self._by_channel[subject_id] = channel.guild.id
        return self._by_channel.get(subject_id)


@dataclass(slots=True)
class _ServerQueue:
    requests: list[tuple[float, int, asyncio.Future[None]]] = field(default_factory=list)  # a heap
    served_at: float = 0

    @property
    def waiting_since(self) -> tuple[float, int]:
        due, order, _ = self.requests[0]
        return max(due, self.served_at), order


class Pacer:
    """Hooks into the HTTP session, and so also paces the retries that discord.py makes itself.

    `server_of` takes a request's path. Requests that it finds no server for share one queue.
    """

    def __init__(
        self, per_second: float, server_of: Callable[[str], int | None] = lambda path: None
    ) -> None:
        self._gap = _HEADROOM / per_second
        self._server_of = server_of
        self._next_at = 0.0
        self._queues: dict[int | None, _ServerQueue] = {}
        self._order = count()
        self.statuses: Counter[int] = Counter()  # of the answers so far
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_start)
        self.trace.on_request_end.append(self._on_answer)

    @property
    def waiting(self) -> int:
        return sum(len(queue.requests) for queue in self._queues.values())

    def pause(self, seconds: float) -> None:
        """Lets no request go for this long."""
        self._next_at = max(self._next_at, time.monotonic() + seconds)

    async def take_turn(self, path: str = "") -> None:
        """Waits until a request to `path` may be sent."""
        now, loop = time.monotonic(), asyncio.get_running_loop()
        if not self._queues:
            if now >= self._next_at:
                self._next_at = now + self._gap
                return
            loop.call_later(self._next_at - now, self._release)
        turn = loop.create_future()
        queue = self._queues.setdefault(self._server_of(path), _ServerQueue())
        due = now + _DUE_AFTER_SECONDS[_urgency.get()]
        heapq.heappush(queue.requests, (due, next(self._order), turn))
        await turn

    def _release(self) -> None:
        self._next_at = max(self._next_at, time.monotonic() - _CATCH_UP_SECONDS)
        while self._queues and self._next_at <= (now := time.monotonic()):
            server = min(self._queues, key=lambda each: self._queues[each].waiting_since)
            queue = self._queues[server]
            *_, turn = heapq.heappop(queue.requests)
            if not queue.requests:
                del self._queues[server]
            if not turn.cancelled():
                turn.set_result(None)
                queue.served_at = now
                self._next_at += self._gap
        if self._queues:
            asyncio.get_running_loop().call_later(self._next_at - now, self._release)

    async def _on_start(self, _: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
        # Interactions are outside the limit, and only requests inside it carry the bot's token.
        if "Authorization" in sent.headers:
            await self.take_turn(sent.url.path)

    async def _on_answer(self, _: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
        self.statuses[done.response.status] += 1
