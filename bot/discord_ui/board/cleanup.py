"""Deletes what a table leaves behind in its channel, in as few requests as it can."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.discord_ui import permissions
from bot.discord_ui.board import nonces
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.store.tables import MessageIds, TableKey
from bot.tables.background_tasks import BackgroundTasks

log = logging.getLogger(__name__)

# With five messages below it the board is posted again, which costs more requests than tidying.
_MOVES_AT_ONCE = 4
_MOST_A_REQUEST = 100
_RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120)

_Deletable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class Cleanup:
    """`to_delete` has the bot's own messages, each with whether it may be deleted yet.

    `unconfirmed_nonces` has the notices that may have been posted, each with whether its request
    has ended. Both are stored, so that a crash leaves nothing behind.
    """

    def __init__(
        self,
        client: discord.Client,
        key: TableKey,
        tasks: BackgroundTasks,
        message_ids: MessageIds,
        changed: Callable[[], Awaitable[None]],
    ) -> None:
        self._client = client
        self._key = key
        self._tasks = tasks
        self._changed = changed
        self.to_delete = dict.fromkeys(message_ids.to_delete, True)
        self.unconfirmed_nonces = dict.fromkeys(message_ids.unconfirmed_nonces, True)
        self._moves: list[int] = []
        self._refused: set[int] = set()  # some of `_moves`
        self._sweeping = asyncio.Lock()

    def will_delete(self, message_id: int) -> bool:
        """Whether a message is no reason to move the board down.

        A notice or a refused move is one, because it may stay while nothing else happens.
        """
        accepted = message_id in self._moves and message_id not in self._refused
        return accepted or self.to_delete.get(message_id, False)

    def add_move(self, message_id: int, *, refused: bool = False) -> None:
        """A move that was corrected by editing is added twice, and deleted once."""
        if not self._permissions().manage_messages or len(self._moves) >= _MOST_A_REQUEST:
            return
        if message_id not in self._moves:
            self._moves.append(message_id)
        self._refused &= set(self._moves) - {message_id}
        if refused:
            self._refused.add(message_id)
        self.start()

    def release(self, message_id: int) -> None:
        if message_id in self.to_delete:
            self.to_delete[message_id] = True
            self.start()

    def start(self) -> None:
        if self._due() and not self._sweeping.locked():
            self._tasks.start(self.sweep())

    async def sweep(self, *, everything: bool = False) -> None:
        async with self._sweeping:
            if everything:
                self.to_delete = dict.fromkeys(self.to_delete, True)
            delays = iter(_RETRY_SECONDS)
            while (
                self._due() or (everything and self._moves)
            ) and self._permissions().view_channel:
                try:
                    await self._find_unconfirmed()
                    await self._sweep_once()
                except NETWORK_ERRORS as error:
                    if (delay := next(delays, None)) is None:
                        log.warning("Could not tidy a channel: %r", error)
                        return
                    await asyncio.sleep(delay)

    def _due(self) -> bool:
        own = any(self.to_delete.values()) or any(self.unconfirmed_nonces.values())
        return own or len(self._moves) >= _MOVES_AT_ONCE

    async def _find_unconfirmed(self) -> None:
        if lost := [nonce for nonce, given_up in self.unconfirmed_nonces.items() if given_up]:
            with urgency(Urgency.TIDYING):
                posted = await nonces.posted_since(self._client, self._key, min(lost))
            for message in posted:
                if any(nonces.is_for(nonce, self._key, message) for nonce in lost):
                    self.to_delete.setdefault(message.id, True)
            for nonce in lost:
                del self.unconfirmed_nonces[nonce]
            await self._changed()

    async def _sweep_once(self) -> None:
        own = [message_id for message_id, free in self.to_delete.items() if free][:_MOST_A_REQUEST]
        if not self._permissions().manage_messages:
            self._moves.clear()
        moves = self._moves[: _MOST_A_REQUEST - len(own)]
        # An old board may show cards, so it should not wait with the rest.
        with urgency(Urgency.NOTICE if own else Urgency.TIDYING):
            singly = own + moves
            if len(singly) > 1 and (channel := self._channel_for_bulk_delete()):
                done = await _unless_refused(channel.delete_messages(map(discord.Object, singly)))
                singly = [] if done else own
            partial = self._client.get_partial_messageable(self._key.channel)
            for message_id in singly:
                await _unless_refused(partial.get_partial_message(message_id).delete())
        del self._moves[: len(moves)]
        if own:
            self.to_delete = {key: free for key, free in self.to_delete.items() if key not in own}
            await self._changed()

    def _channel_for_bulk_delete(self) -> _Deletable | None:
        guild = self._client.get_guild(self._key.guild_id)
        channel = guild and guild.get_channel_or_thread(self._key.channel)
        allowed = self._permissions().manage_messages
        return channel if allowed and isinstance(channel, _Deletable) else None

    def _permissions(self) -> discord.Permissions:
        return permissions.cached(self._client, self._key)


async def _unless_refused(request: Awaitable[object]) -> bool:
    """False if Discord says no, which asking again would not change."""
    try:
        await request
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        return False
    return True
