"""Faults to inject into REST requests."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypedDict, Unpack

from tests.loopback.errors import CODES, ApiError, CloudflareBlock, RateLimited
from tests.loopback.log import Request
from tests.loopback.model import Channel
from tests.loopback.routes import ROUTES

_LONG_WAIT_SECONDS = 600


class Reset(Exception):
    """The request's connection is to be reset, with no answer."""


class Match(TypedDict, total=False):
    """Which requests a fault strikes, and when. Every method of `Faults` takes these."""

    method: str
    channel: Channel
    where: Callable[[Request], object]  # Any further test, such as `lambda r: r.uploads`.
    skip: int  # Let this many matching requests by first.
    times: int | None  # Strike this many (default 1), or with None all until it is cancelled.
    after: bool  # Strike after the request took effect, not before.


@dataclass(eq=False)
class Fault:
    """An injected fault. `hits` counts the requests it has struck."""

    strike: Callable[[Request], Awaitable[None]]
    routes: tuple[str, ...]
    method: str | None = None
    channel: Channel | None = None
    where: Callable[[Request], object] | None = None
    skip: int = 0
    times: int | None = 1
    after: bool = False
    hits: int = 0

    @property
    def spent(self) -> bool:
        return self.times is not None and self.hits >= self.times

    def cancel(self) -> None:
        self.times = 0

    def claims(self, request: Request) -> bool:
        if (
            (self.routes and request.route not in self.routes)
            or self.method not in (None, request.method)
            or (self.channel and self.channel.id != request.channel_id)
            or (self.where and not self.where(request))
        ):
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.hits += 1
        return True


class Hold(Fault):
    """Keeps requests waiting. They stay held even if their sender dies."""

    def __init__(self, routes: tuple[str, ...], **match: Unpack[Match]) -> None:
        super().__init__(self._wait, routes, **match)
        self._request: Request | None = None
        self._reached = asyncio.Event()
        self._released = asyncio.Event()
        self._dropped = False

    async def reached(self, timeout: float = 10) -> Request:
        """Wait until a request is held, and return it."""
        async with asyncio.timeout(timeout):
            await self._reached.wait()
        return self._request

    def release(self) -> None:
        """Let it go on. One held before its effect now takes effect, even for a dead sender."""
        self.cancel()
        self._released.set()

    def drop(self) -> None:
        """Reset its connection. One held before its effect never takes effect."""
        self._dropped = True
        self.release()

    async def _wait(self, request: Request) -> None:
        self._request = request
        self._reached.set()
        await self._released.wait()
        if self._dropped:
            raise Reset


class Faults:
    """Each method takes route names (none means all) and the keywords of `Match`.

        faults.fail("send", "edit", status=503, channel=channel, times=3, after=True)

    The oldest fault that matches strikes: at most one before a request's effect and one after.
    discord.py itself retries a 429, and a 500 after 1, 3, 5 and 7 s; on an interaction's routes
    it retries a 503 too. aiohttp itself repeats a GET, PUT or DELETE once if a reused connection
    is reset.
    """

    def __init__(self) -> None:
        self._active: list[Fault] = []
        self._holds: list[Hold] = []

    def fail(
        self, *routes: str, status: int | None = None, code: int = 0, **match: Unpack[Match]
    ) -> Fault:
        """Answer with a status such as 503, an error code such as 50001, or both."""
        if status == 429:
            return self.rate_limit(*routes, code=code, **match)
        if status is None and code in CODES and CODES[code][0] == 429:
            return self.rate_limit(*routes, retry_after=_LONG_WAIT_SECONDS, code=code, **match)

        async def strike(_: Request) -> None:
            raise ApiError(code, status=status or (None if code else 500))

        return self._add(Fault(strike, routes, **match))

    def rate_limit(
        self,
        *routes: str,
        retry_after: float = 0.1,
        is_global: bool = False,
        code: int = 0,
        **match: Unpack[Match],
    ) -> Fault:
        """Answer 429, for the request's bucket or for the whole bot."""

        async def strike(_: Request) -> None:
            raise RateLimited(retry_after, is_global=is_global, code=code)

        return self._add(Fault(strike, routes, **match))

    def block(self, *routes: str, retry_after: int, **match: Unpack[Match]) -> Fault:
        """Answer as Cloudflare does when it blocks an address."""

        async def strike(_: Request) -> None:
            raise CloudflareBlock(retry_after)

        return self._add(Fault(strike, routes, **match))

    def reset(self, *routes: str, **match: Unpack[Match]) -> Fault:
        """Reset the connection instead of answering."""

        async def strike(_: Request) -> None:
            raise Reset

        return self._add(Fault(strike, routes, **match))

    def slow(self, *routes: str, seconds: float, **match: Unpack[Match]) -> Fault:
        """Delay the effect, as a slow upload does, or with `after` only the answer."""
        return self._add(Fault(lambda _: asyncio.sleep(seconds), routes, **match))

    def hold(self, *routes: str, **match: Unpack[Match]) -> Hold:
        """Stop a request just before or after its effect, until told to go on."""
        hold = Hold(routes, **match)
        self._add(hold)
        self._holds.append(hold)
        return hold

    def clear(self) -> None:
        """Cancel every fault, and drop the requests that are still held."""
        for hold in self._holds:
            if not hold._released.is_set():
                hold.drop()
        self._active, self._holds = [], []

    async def strike(self, request: Request, *, after: bool) -> None:
        self._active = [fault for fault in self._active if not fault.spent]
        for fault in self._active:
            if fault.after == after and fault.claims(request):
                await fault.strike(request)
                return

    def _add(self, fault: Fault) -> Fault:
        if unknown := set(fault.routes) - ROUTES.keys():
            raise ValueError(f"No route is named {sorted(unknown)}; choose from {list(ROUTES)}")
        self._active.append(fault)
        return fault
