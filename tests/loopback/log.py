"""A timestamped record of the REST requests."""

import asyncio
import time
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tests.loopback.model import Channel, Json, text_of

LEAN_LIMIT = 10_000


@dataclass(slots=True, frozen=True)
class Upload:
    filename: str
    data: bytes = field(repr=False)


@dataclass(slots=True, eq=False)
class Request:
    """One request. It enters the log on arrival, and is filled in as it goes."""

    method: str
    route: str  # A name from `routes.py`, or "unknown".
    path: str
    channel_id: int | None  # For an interaction's routes, the channel it came from.
    params: dict[str, str] = field(repr=False)  # From the path and the query.
    at: float = field(default_factory=time.monotonic)  # When its headers arrived.
    received_at: float | None = None  # When all its body had.
    applied_at: float | None = None  # When it took effect, whatever the bot was told.
    answered_at: float | None = None
    status: int | None = None  # None while in flight, 0 if the connection was reset.
    code: int = 0  # Discord's error code.
    size: int = 0
    body: Any = field(default_factory=dict, repr=False)
    uploads: dict[int, Upload] = field(default_factory=dict, repr=False)  # By n of `files[n]`.

    @property
    def fields(self) -> Json:
        """The fields of the message that it sends or edits, also if it answers an interaction."""
        return (self.body.get("data") or {}) if self.route == "callback" else self.body

    @property
    def text(self) -> str:
        """The text that it gives a message, as content or in text displays."""
        return text_of(self.fields.get("content"), self.fields.get("components") or [])


class RequestLog:
    """Iterate over it, or use `find`. `counts` tallies (route, status) and never forgets.

    Each of `listeners` is called with every finished request, body and uploads included. Without
    `retain` those two are then dropped, and only the latest 10,000 requests are kept.
    """

    def __init__(self, *, retain: bool = True) -> None:
        self.counts: Counter[tuple[str, int]] = Counter()
        self.listeners: list[Callable[[Request], None]] = []
        self._retain = retain
        self._requests: deque[Request] = deque(maxlen=None if retain else LEAN_LIMIT)
        self._expected: dict[int | None, list[tuple[tuple[str, ...], asyncio.Future[Request]]]] = {}

    def __iter__(self) -> Iterator[Request]:
        return iter(list(self._requests))

    def __len__(self) -> int:
        return len(self._requests)

    def find(
        self,
        *routes: str,
        channel: Channel | None = None,
        status: int | None = None,
        applied: bool | None = None,
        since: float = 0,
    ) -> list[Request]:
        """Matching requests in order of arrival.

        `find("send", "edit", channel=channel, applied=True)` is every board a channel was shown.
        """
        return [
            request
            for request in self._requests
            if (not routes or request.route in routes)
            and (channel is None or request.channel_id == channel.id)
            and status in (None, request.status)
            and applied in (None, request.applied_at is not None)
            and request.at >= since
        ]

    def expect(self, *routes: str, channel: Channel) -> asyncio.Future[Request]:
        """A future for the next such request that takes effect. It costs nothing while it waits.

        Ask before acting: `shown = log.expect("send", "edit", channel=channel)`, then
        `move = ann.type(channel, "b7")`, and the delay is `(await shown).received_at - move.at`.
        """
        future = asyncio.get_running_loop().create_future()
        self._expected.setdefault(channel.id, []).append((routes, future))
        return future

    def busiest_second(self, *, since: float = 0) -> int:
        """The most requests that arrived within any one second."""
        times = [request.at for request in self.find(since=since)]
        return max((bisect_left(times, at + 1) - i for i, at in enumerate(times)), default=0)

    def clear(self) -> None:
        self._requests.clear()
        self.counts.clear()

    def note_arrival(self, request: Request) -> None:
        self._requests.append(request)

    def note_effect(self, request: Request) -> None:
        request.applied_at = time.monotonic()
        for routes, future in self._expected.pop(request.channel_id, ()):
            if future.done():
                continue
            if not routes or request.route in routes:
                future.set_result(request)
            else:
                self._expected.setdefault(request.channel_id, []).append((routes, future))

    def note_answer(self, request: Request, status: int) -> None:
        request.answered_at, request.status = time.monotonic(), status
        self.counts[request.route, status] += 1
        for listener in self.listeners:
            listener(request)
        if not self._retain:
            request.body, request.uploads = {}, {}
