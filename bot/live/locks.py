"""Locks by key, and who holds each channel."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Locks:
    """A lock for each key. It exists only while something holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class ChannelHolders:
    """A channel holds one game at a time, of any feature."""

    def __init__(self) -> None:
        self._checks: list[Callable[[int], Awaitable[None]]] = []
        self._locks = Locks()

    def add(self, check: Callable[[int], Awaitable[None]]) -> None:
        """`check` gets a channel's id, and raises `Refused` if its feature holds that channel."""
        self._checks.append(check)

    @asynccontextmanager
    async def taking(self, channel_id: int) -> AsyncIterator[None]:
        """Refuses if the channel is held. Otherwise nothing else can take it during the block."""
        async with self._locks[channel_id]:
            for check in self._checks:
                await check(channel_id)
            yield
