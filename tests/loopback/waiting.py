"""Waiting for a condition."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


async def until(condition: Callable[[], T | None], timeout: float = 10) -> T:
    """Return the first true value of `condition()`, or raise `TimeoutError`.

    This polls, so it suits any condition. To time a request, or to wait in thousands of channels
    at once, use `RequestLog.expect`.
    """
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The condition was still false after {timeout} s")
        await asyncio.sleep(0.005)
    return value
