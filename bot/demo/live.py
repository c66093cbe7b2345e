"""Makes SimCord, which is built for tests, behave like Discord for a person in a browser.

This is the only module that uses private parts of SimCord.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from copy import deepcopy
from datetime import UTC, datetime
from functools import partial
from typing import Any, Protocol

import discord
from simcord import Env, InteractionResult, MemberActor, actors

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1
_DELAYED_TICK_SECONDS = 0.02  # small beside any delay that a person can feel
_PLAYERS_TICK_SECONDS = 0.2
_SUGGESTING = discord.InteractionType.autocomplete.value
_SUGGESTIONS = discord.InteractionResponseType.autocomplete_result.value


class _Closable(Protocol):
    async def wait_closed(self) -> None: ...


class LiveEnv(Env):
    """Starts at the present moment. Its timers fire only when its clock is moved."""

    def __init__(self, client: discord.Client, locale: str) -> None:
        super().__init__(client, check_errors=False, settle_timeout=60)
        self.backend.bot_user.name = "Pelman"
        self.backend.advance_clock(self._seconds_behind())
        self.locale = locale  # of the server and its members, as Discord names it
        self.listeners: set[Callable[[], None]] = set()  # called when a message may have changed
        self.players: list[Callable[[], Awaitable[None]]] = []  # called as time passes
        # Seconds between the bot and Discord, each way. Suggestions for a command are not delayed.
        self.delay = 0.0
        self._delayed_requests = 0
        self._lock = asyncio.Lock()

    async def start(self) -> None:
        await super().start()
        for sender in (self.bot.http, self._webhook_adapter):
            sender.request = partial(self._request, sender.request)  # type: ignore[method-assign]
        self._gateway_feed = partial(self._deliver, self._gateway_feed)
        self.backend.subscribers[:] = [self._gateway_feed]

    @asynccontextmanager
    async def operation(self, *, by_member: bool = True) -> AsyncIterator[None]:
        """Waits until SimCord is free, because it refuses two operations at once."""
        async with self._lock:
            try:
                yield
            except TimeoutError as error:  # a slow machine: the bot finishes during a later tick
                log.warning("%s", error)
            finally:
                if by_member or self.http_requests:
                    for listener in self.listeners:
                        listener()
                # These logs would grow for as long as the demo runs.
                self.http_requests.clear()
                self.backend.transcript.clear()

    async def keep_time(self, preview: _Closable) -> None:
        """Follows the real clock until `preview`, the web server, is closed."""
        closed = asyncio.create_task(preview.wait_closed())
        tick = _DELAYED_TICK_SECONDS if self.delay else _TICK_SECONDS
        while not (await asyncio.wait([closed], timeout=tick))[0]:
            async with self.operation(by_member=False):
                await self.pass_time(self._seconds_behind())

    async def pass_time(self, seconds: float) -> None:
        """As `advance_time`, and lets `players` act on the way."""
        while self.players and seconds > 0:
            await self.advance_time(step := min(seconds, _PLAYERS_TICK_SECONDS))
            seconds -= step
            for play in [*self.players]:
                await play()
        await self.advance_time(seconds)

    async def end_delay(self) -> None:
        """Lets all that is on its way arrive. Otherwise the bot, as it closes, waits for ever."""
        async with self.operation():
            seconds, self.delay = self.delay, 0
            await self.advance_time(2 * seconds)

    async def press(
        self, member: MemberActor, message: discord.Message, custom_id: str
    ) -> InteractionResult:
        """Presses a button that the member saw, even if an edit has just replaced it."""
        stored = self.backend.get_message(message.channel.id, message.id)
        data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
        return await actors._component_interaction(member, stored, data)

    async def submit(
        self, member: MemberActor, form: InteractionResult, values: dict[str, Any]
    ) -> InteractionResult:
        """Delivers a form even if the message that opened it has gone, as Discord may."""
        opening = form._interaction
        if opening.source_message_id not in self.backend.messages.get(opening.channel_id, {}):
            opening.source_message_id = None
        return await member.submit_modal(form, values)

    def file(self, url: str) -> bytes | None:
        """The content of an attachment."""
        return self.backend.cdn.get(url)

    def _seconds_behind(self) -> float:
        return max(0, (datetime.now(UTC) - self.now()).total_seconds())

    def _deliver(self, feed: Callable[..., None], event: str, data: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            data = {**data, "locale": self.locale, "guild_locale": self.locale}
        if not self.delay or (event == "INTERACTION_CREATE" and data["type"] == _SUGGESTING):
            feed(event, data)
            return
        with self._bot_scope():  # so that the timer follows SimCord's clock
            asyncio.get_running_loop().call_later(self.delay, feed, event, deepcopy(data))

    async def _request(self, send: Callable[..., Awaitable[Any]], *args: Any, **kwargs: Any) -> Any:
        if not self.delay or (kwargs.get("payload") or {}).get("type") == _SUGGESTIONS:
            return await send(*args, **kwargs)
        self._delayed_requests += 1
        try:
            await asyncio.sleep(self.delay)
            return await send(*args, **kwargs)
        finally:
            if self.delay:  # a refusal takes as long as any other answer
                await asyncio.sleep(self.delay)
            self._delayed_requests -= 1

    async def _settle_internal(self, **options: Any) -> None:
        """Waits until the bot is idle, but not for work that may be waiting for a delayed request.

        The clock stands still meanwhile, so that request would never end.
        """
        if not (self.delay or self._delayed_requests):
            return await super()._settle_internal(**options)
        async with asyncio.timeout(self.settle_timeout):
            while True:
                try:
                    return await super()._settle_internal(timeout=_DELAYED_TICK_SECONDS / 2)
                except TimeoutError:
                    if self._delayed_requests:
                        return None

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Otherwise a tap would wait for every timer that is due soon: a computer's whole turn."""
