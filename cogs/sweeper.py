"""Deletes what a table leaves behind in its channel, in as few requests as it can."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.store.tables import Marks, Place
from bot.tables.house import Errands
from cogs import nonces, permissions
from cogs.asking import NETWORK_ERRORS
from cogs.pacing import Urgency, urgency

log = logging.getLogger(__name__)

# Five messages below the board would have it posted again, which costs more than tidying does.
_MOVES_A_SWEEP = 4
_MOST_A_REQUEST = 100
_RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120)


class Sweeper:
    """`litter` is the bot's own messages, and `strays` the nonces of notices that may be out there.

    Both are stored, so that a crash leaves nothing behind.
    """

    def __init__(
        self,
        client: discord.Client,
        place: Place,
        errands: Errands,
        marks: Marks,
        changed: Callable[[], Awaitable[None]],
    ) -> None:
        self._client = client
        self._place = place
        self._errands = errands
        self._changed = changed
        self.litter = dict.fromkeys(marks.litter, True)  # message id: whether it may go yet
        self.strays = dict.fromkeys(marks.strays, True)  # nonce: whether its answer was lost
        self._moves: list[int] = []
        self._sweeping = asyncio.Lock()

    def will_delete(self, message_id: int) -> bool:
        return message_id in self.litter or message_id in self._moves

    def add_move(self, message_id: int) -> None:
        if self._held().manage_messages and len(self._moves) < _MOST_A_REQUEST:
            self._moves.append(message_id)
            self.start()

    def release(self, message_id: int) -> None:
        if message_id in self.litter:
            self.litter[message_id] = True
            self.start()

    def start(self) -> None:
        if self._due() and not self._sweeping.locked():
            self._errands.start(self.sweep())

    async def sweep(self, *, everything: bool = False) -> None:
        async with self._sweeping:
            if everything:
                self.litter = dict.fromkeys(self.litter, True)
            delays = iter(_RETRY_SECONDS)
            while (self._due() or (everything and self._moves)) and self._held().view_channel:
                try:
                    await self._find_strays()
                    await self._sweep_once()
                except NETWORK_ERRORS as error:
                    if (delay := next(delays, None)) is None:
                        log.warning("Could not tidy a channel: %r", error)
                        return
                    await asyncio.sleep(delay)

    def _due(self) -> bool:
        own = any(self.litter.values()) or any(self.strays.values())
        return own or len(self._moves) >= _MOVES_A_SWEEP

    async def _find_strays(self) -> None:
        if lost := [nonce for nonce, given_up in self.strays.items() if given_up]:
            with urgency(Urgency.TIDYING):
                posted = await nonces.posted_since(self._client, self._place, min(lost))
            for message in filter(_is_notice, posted):
                self.litter.setdefault(message.id, True)
            for nonce in lost:
                del self.strays[nonce]
            await self._changed()

    async def _sweep_once(self) -> None:
        own = [message_id for message_id, free in self.litter.items() if free][:_MOST_A_REQUEST]
        if not self._held().manage_messages:
            self._moves.clear()
        moves = self._moves[: _MOST_A_REQUEST - len(own)]
        http, channel_id = self._client.http, self._place.channel_id
        # An old board may show cards, so it should not wait with the rest.
        with urgency(Urgency.NOTICE if own else Urgency.TIDYING):
            singly = own + moves
            if len(singly) > 1 and self._held().manage_messages:
                done = await _unless_refused(http.delete_messages(channel_id, [*singly]))
                singly = [] if done else own
            for message_id in singly:
                await _unless_refused(http.delete_message(channel_id, message_id))
        del self._moves[: len(moves)]
        if own:
            self.litter = {key: free for key, free in self.litter.items() if key not in own}
            await self._changed()

    def _held(self) -> discord.Permissions:
        return permissions.cached(self._client, self._place)


def _is_notice(message: discord.Message) -> bool:
    """Boards have controls, a closed lobby was edited, and the rest answer interactions."""
    return not (message.components or message.edited_at or message.webhook_id)


async def _unless_refused(request: Awaitable[object]) -> bool:
    """False if Discord says no, which asking again would not change."""
    try:
        await request
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        return False
    return True
