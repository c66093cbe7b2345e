"""Rate limits and the headers that describe them."""

import time
from dataclasses import dataclass, field

from tests.loopback.errors import RateLimited
from tests.loopback.log import Request


@dataclass(frozen=True)
class Rate:
    requests: int
    seconds: float


# discord.py sends one request at a time to a bucket with no headers, so a lifted one has them too.
UNLIMITED = Rate(1_000_000, 1)


@dataclass(slots=True)
class Window:
    ends: float
    used: int = 0


@dataclass
class Limits:
    """The limits in force. Set one to another `Rate`, or to None to lift it, at any time.

    `send` and `edit` are per channel and `overall` is the global limit, from which interactions
    are exempt. `delete` and `bulk_delete` are per channel too, and lifted unless set. `token` is
    for the requests that follow an interaction's first answer, and counts each interaction apart.
    """

    send: Rate | None = Rate(5, 5)
    edit: Rate | None = Rate(5, 5)
    delete: Rate | None = None
    bulk_delete: Rate | None = None
    overall: Rate | None = Rate(50, 1)
    token: Rate | None = Rate(5, 2)
    _windows: dict[tuple[str, object], Window] = field(default_factory=dict, repr=False)

    @classmethod
    def lifted(cls) -> "Limits":
        return cls(send=None, edit=None, overall=None, token=None)

    def spend_global(self) -> None:
        """Count a request against the global limit, or raise `RateLimited`."""
        if self.overall:
            window, left = self._window("overall", None, self.overall)
            if window.used >= self.overall.requests:
                raise RateLimited(left, is_global=True)
            window.used += 1

    def spend(self, request: Request) -> dict[str, str]:
        """Count a request against its bucket and return its headers, or raise `RateLimited`."""
        route, owner = request.route, request.channel_id
        if "token" in request.params and route != "callback":
            route, owner = "token", request.params["token"]
        rate = getattr(self, route, None)
        if rate is None:
            return _headers(route, UNLIMITED, 1, UNLIMITED.seconds)
        window, left = self._window(route, owner, rate)
        if window.used >= rate.requests:
            error = RateLimited(left)
            error.headers |= _headers(route, rate, rate.requests, left)
            raise error
        window.used += 1
        return _headers(route, rate, window.used, left)

    def _window(self, route: str, owner: object, rate: Rate) -> tuple[Window, float]:
        now = time.monotonic()
        window = self._windows.get((route, owner))
        if window is None or window.ends <= now:
            window = self._windows[route, owner] = Window(now + rate.seconds)
        # Rounded up, so that a client which waits this long is never early.
        return window, round(window.ends - now + 0.001, 3)


def _headers(route: str, rate: Rate, used: int, left: float) -> dict[str, str]:
    return {
        "X-RateLimit-Bucket": route,
        "X-RateLimit-Limit": str(rate.requests),
        "X-RateLimit-Remaining": str(rate.requests - used),
        "X-RateLimit-Reset": f"{time.time() + left:.3f}",
        "X-RateLimit-Reset-After": f"{left:.3f}",
    }
