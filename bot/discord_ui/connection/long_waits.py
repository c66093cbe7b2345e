"""Handles three waits that discord.py gets wrong, on channels' routes and interactions' alike.

- A request that is not answered fails after seconds. discord.py would wait for five minutes.
- "Too many edits to an old message" fails at once, because a new message needs no wait.
- When Cloudflare blocks the bot, nothing is sent until its `Retry-After` has passed.
"""

import asyncio
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp

from bot.discord_ui.connection.errors import Blocked, Code
from bot.discord_ui.connection.rate_limit import Pacer

log = logging.getLogger(__name__)

ANSWER_SECONDS = 10
# An upload gets more time, enough for a slow home connection.
_UPLOAD_BYTES_A_SECOND = 50_000
_LEAST_EXTRA_SECONDS = 0.1  # moving a timer costs CPU time, and most requests are small
# For a block that does not say how long it lasts.
_DEFAULT_BLOCK_SECONDS = 60
_INTERACTION_PATHS = ("/interactions/", "/webhooks/")


class LongWaits:
    """Its hooks run after the pacer's, so the time in the pacer's queue is not counted."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._blocked_until = 0.0

    def add_hooks(self) -> None:
        trace = self._pacer.trace
        trace.on_request_start.append(self._on_start)
        trace.on_request_chunk_sent.append(self._on_chunk)
        trace.on_request_end.append(self._on_answer)
        trace.on_request_exception.append(self._on_error)

    async def _on_start(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        # An interaction cannot wait in the pacer's queue, because it soon expires.
        blocked = time.monotonic() < self._blocked_until
        if blocked and any(part in sent.url.path for part in _INTERACTION_PATHS):
            raise Blocked("Cloudflare blocks this address for now")
        # The request runs between two hooks, so `async with` cannot be used.
        request.timeout = await asyncio.timeout(ANSWER_SECONDS).__aenter__()

    async def _on_chunk(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestChunkSentParams
    ) -> None:
        extra = len(sent.chunk) / _UPLOAD_BYTES_A_SECOND
        if extra > _LEAST_EXTRA_SECONDS and (timeout := request.timeout) and not timeout.expired():
            timeout.reschedule(timeout.when() + extra)

    async def _on_answer(
        self, _: object, request: SimpleNamespace, done: aiohttp.TraceRequestEndParams
    ) -> None:
        response = done.response
        if response.content_type == "application/json":  # the body can stall too
            await response.read()
        await _end_timeout(request, None)
        if response.status != HTTPStatus.TOO_MANY_REQUESTS:
            return
        if "Via" not in response.headers or response.content_type != "application/json":
            self._block(response.headers.get("Retry-After", ""))
        elif (await response.json()).get("code") == Code.TOO_MANY_EDITS:
            response.status = HTTPStatus.BAD_REQUEST  # which discord.py raises, with the code

    async def _on_error(
        self, _: object, request: SimpleNamespace, failed: aiohttp.TraceRequestExceptionParams
    ) -> None:
        await _end_timeout(request, failed.exception)

    def _block(self, retry_after: str) -> None:
        seconds = float(_DEFAULT_BLOCK_SECONDS)
        with suppress(ValueError):
            seconds = float(retry_after)
        log.warning(
            "Cloudflare blocks this address from Discord for %.0f s. Games wait until then."
            " Another program at this address may be sending too many requests.",
            seconds,
        )
        self._blocked_until = max(self._blocked_until, time.monotonic() + seconds)
        self._pacer.pause(seconds)


async def _end_timeout(request: SimpleNamespace, error: BaseException | None) -> None:
    """Raises `TimeoutError` if the timeout has cancelled the request."""
    timeout, request.timeout = request.timeout, None
    if timeout:
        await timeout.__aexit__(type(error) if error else None, error, None)
