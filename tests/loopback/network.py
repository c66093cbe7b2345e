"""The time that things take to travel between the bot and Discord."""

import asyncio
from collections.abc import Callable

_STEP = 1e-6  # asyncio does not keep the order of timers that are due at the same time.


class Direction:
    """One way across the network. Nothing overtakes what was sent before it."""

    def __init__(self) -> None:
        self.delay: Callable[[], float] | None = None
        self._last_arrival = 0.0

    def arrival(self) -> float | None:
        """When something that is sent now arrives, by the event loop's clock. None is at once."""
        now = asyncio.get_running_loop().time()
        if self.delay is None and self._last_arrival <= now:
            return None
        seconds = self.delay() if self.delay else 0
        self._last_arrival = max(now + seconds, self._last_arrival + _STEP)
        return self._last_arrival


async def wait_for(arrival: float | None) -> None:
    if arrival is not None:
        loop = asyncio.get_running_loop()
        arrived = asyncio.Event()
        loop.call_at(arrival, arrived.set)
        await arrived.wait()


class Network:
    """People are beside Discord: they act on it, and see its messages, with no delay."""

    def __init__(self) -> None:
        self.to_discord = Direction()  # Requests.
        self.to_bot = Direction()  # Their answers, and gateway events.

    def delay(self, seconds: float | Callable[[], float]) -> None:
        """Delay everything, each way: `delay(0.25)`, or `delay(lambda: rng.uniform(0, 0.8))`.

        The log's times stay those at Discord. `delay(0)` ends it.
        """
        draw = seconds if callable(seconds) else (lambda: seconds) if seconds else None
        self.to_discord.delay = self.to_bot.delay = draw
