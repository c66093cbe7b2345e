"""Makes SimCord, which is built for tests, keep real time for a person in a browser.

Two private methods are replaced here, which is why pyproject.toml holds SimCord to one series.
"""

import asyncio
import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from time import perf_counter
from typing import Any

import discord
from simcord import Env
from simcord.preview import Preview

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1
# The page counts a turn down only when it is published again.
_PUBLISH_SECONDS = 1


class LiveEnv(Env):
    """Starts at the present moment, and its timers fire only as its clock is moved on."""

    def __init__(self, client: discord.Client) -> None:
        super().__init__(client, check_errors=False, settle_timeout=10)
        self.backend.advance_clock(max(0, (datetime.now(UTC) - self.now()).total_seconds()))

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Otherwise a click would wait for every timer due soon: a computer's whole turn."""


async def keep_time(env: LiveEnv, preview: Preview) -> None:
    """Moves the clock with the real one, and shows what the bot does, until the preview ends."""
    # SimCord refuses a click that arrives during a tick, so they take turns.
    turn = asyncio.Lock()
    act = preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            # It also refuses one made on a page that is a tick old. Discord leaves that to the bot.
            if isinstance(body, Mapping) and "published_revision" in body:
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            return await act(context_id, body)

    preview._action = act_in_turn  # type: ignore[method-assign]
    closed = asyncio.create_task(preview.wait_closed())
    ticked = published = perf_counter()
    while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
        async with turn:
            now = perf_counter()
            try:
                # After a laptop's sleep the game goes on where it was.
                await env.advance_time(min(now - ticked, 2))
                if not preview._closed and (
                    env.http_requests or now - published >= _PUBLISH_SECONDS
                ):
                    await preview.refresh()
                    published = now
            except TimeoutError as error:
                log.warning("%s", error)
            ticked = now
            # Kept for tests to read, these would hold every picture that was ever sent.
            env.http_requests.clear()
            env.backend.transcript.clear()
