"""Makes SimCord, which is built for tests, keep real time for a person in a browser.

Three private methods are replaced here, which is why pyproject.toml holds SimCord to one series.
"""

import asyncio
import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

import discord
from simcord import Env
from simcord.preview import Preview

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1


class LiveEnv(Env):
    """Starts at the present moment, and its timers fire only as `keep_time` moves its clock."""

    def __init__(self, client: discord.Client) -> None:
        super().__init__(client, check_errors=False, settle_timeout=10)
        self.backend.bot_user.name = "Pelman"
        self.backend.advance_clock(self._behind())
        # SimCord refuses a click that arrives during a tick, so they take turns.
        self._turn = asyncio.Lock()

    def preview(self, *args: Any, **options: Any) -> Preview:
        preview = super().preview(*args, **options)
        act, serve_file = preview._action, preview._server._static

        async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
            async with self._turn:
                # It also refuses one from a page that is out of date, which Discord never does.
                if "published_revision" in body:
                    body = {**body, "published_revision": preview._get_page(context_id).revision}
                return await act(context_id, body)

        async def serve_with_countdown(request: Any) -> Any:
            response = await serve_file(request)
            if request.path == "/app.js":
                response.text += (files("bot.demo") / "countdown.js").read_text("utf-8")
            return response

        preview._action = act_in_turn  # type: ignore[method-assign]
        preview._server._static = serve_with_countdown  # type: ignore[method-assign]
        return preview

    async def keep_time(self, preview: Preview) -> None:
        """Follows the real clock, and shows what the bot does, until the preview is closed."""
        closed = asyncio.create_task(preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
            async with self._turn:
                try:
                    await self.advance_time(self._behind())
                    if self.http_requests and not preview._closed:
                        await preview.refresh()
                except TimeoutError as error:  # a slow machine, which a later tick makes up for
                    log.warning("%s", error)
                else:
                    self.http_requests.clear()
                    self.backend.transcript.clear()

    def _behind(self) -> float:
        return max(0, (datetime.now(UTC) - self.now()).total_seconds())

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Otherwise a click would wait for every timer due soon: a computer's whole turn."""
