"""Makes SimCord, which is built for tests, keep real time for a person in a browser.

Five private methods are replaced here, which is why pyproject.toml holds SimCord to one series.
"""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

import discord
from simcord import Env
from simcord.preview import Preview

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1

# Our files, by the file of SimCord's page that they are added to.
_ADDITIONS = {
    "/app.js": ("countdown.js", "following.js", "pictures.js"),
    "/preview.css": ("page.css",),
}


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
        act, prepare = preview._action, preview._prepare_asset
        serve_file, serve_state = preview._server._static, preview._server._state

        async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
            async with self._turn:
                # It also refuses one from a page that is out of date, which Discord never does.
                if "published_revision" in body:
                    body = {**body, "published_revision": preview._get_page(context_id).revision}
                return await act(context_id, body)

        async def serve_fresh_state(request: Any) -> Any:
            """A stale state would leave out any picture that the bot has replaced since."""
            async with self._turn:
                with _tolerating_delay():
                    if self.http_requests and not preview._closed:
                        await preview.refresh()
                        self.http_requests.clear()
                return await serve_state(request)

        async def serve_with_additions(request: Any) -> Any:
            response = await serve_file(request)
            for name in _ADDITIONS.get(request.path, ()):
                response.text += (files("bot.demo") / name).read_text("utf-8")
            return response

        async def prepare_at_once(
            context_id: str | None, asset_id: str, **how: Any
        ) -> tuple[str, bytes, str]:
            """SimCord would start a process to encode each picture again, one at a time."""
            kind, data, name = await prepare(context_id, asset_id, download=True)
            if kind in ("image/png", "image/gif") and not how.get("capture"):
                return kind, data, name
            return await prepare(context_id, asset_id, **how)

        preview._action = act_in_turn  # type: ignore[method-assign]
        preview._server._static = serve_with_additions  # type: ignore[method-assign]
        preview._server._state = serve_fresh_state  # type: ignore[method-assign]
        preview._prepare_asset = prepare_at_once  # type: ignore[method-assign]
        return preview

    async def keep_time(self, preview: Preview) -> None:
        """Follows the real clock until the preview is closed."""
        closed = asyncio.create_task(preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
            async with self._turn:
                with _tolerating_delay():
                    await self.advance_time(self._behind())
                self.backend.transcript.clear()

    def _behind(self) -> float:
        return max(0, (datetime.now(UTC) - self.now()).total_seconds())

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Otherwise a click would wait for every timer due soon: a computer's whole turn."""


@contextmanager
def _tolerating_delay() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:  # a slow machine, which a later tick makes up for
        log.warning("%s", error)
