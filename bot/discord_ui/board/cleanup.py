"""Deletes a table's old boards, notices and typed moves, in as few requests as it can."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence

import discord
from cachetools import TTLCache

from bot.discord_ui import permissions
from bot.discord_ui.board import nonces
from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code, is_refusal
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.live.background_tasks import BackgroundTasks
from bot.live.retries import Retries
from bot.store.messages import MessageIds
from bot.store.tables import TableKey

log = logging.getLogger(__name__)

_MOST_MOVES_AT_ONCE = 4
_FEWEST_MOVES_AT_ONCE = 2
_MOST_PER_REQUEST = 100
_MOST_FAILURES = 12  # about four minutes
_TWO_FACTOR_PAUSE_SECONDS = 3600

_Deletable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class TwoFactorServers:
    """The servers that refused tidying because the bot's owner has no two-factor authentication.

    No event says when that changes, so each is asked again after an hour.
    """

    def __init__(self) -> None:
        self._refused: TTLCache[int, bool] = TTLCache(
            10_000, _TWO_FACTOR_PAUSE_SECONDS, lambda: time.monotonic()
        )

    def __contains__(self, guild_id: int) -> bool:
        return guild_id in self._refused

    def add(self, guild_id: int) -> None:
        self._refused[guild_id] = True
        log.warning(
            "Typed moves are not tidied in server %d, which requires two-factor authentication of"
            " moderators. Turn it on for the Discord account that owns the bot.",
            guild_id,
        )


class Cleanup:
    """`to_delete` has the bot's own messages, each with whether it may be deleted yet.

    `unconfirmed_nonces` has the notices that may have been posted, each with whether its request
    has ended. Both are stored, so that a crash leaves nothing behind.

    An old board may show cards, so the bot's own messages never wait for typed moves to be deleted.
    """

    def __init__(
        self,
        client: discord.Client,
        key: TableKey,
        tasks: BackgroundTasks,
        message_ids: MessageIds,
        changed: Callable[[], Awaitable[None]],
        two_factor_servers: TwoFactorServers,
    ) -> None:
        self._client = client
        self._key = key
        self._tasks = tasks
        self._changed: Callable[[], Awaitable[None]] | None = changed  # None once closed
        self._two_factor_servers = two_factor_servers
        self.to_delete = dict.fromkeys(message_ids.to_delete, True)
        self.unconfirmed_nonces = dict.fromkeys(message_ids.unconfirmed_nonces, True)
        self._moves: list[int] = []
        self._moves_at_once = _MOST_MOVES_AT_ONCE
        self._refused_moves: set[int] = set()  # some of `_moves`
        self._just_deleted: set[int] = set()  # Discord's event may come after its answer
        self._deleting_own = asyncio.Lock()
        self._deleting_moves = asyncio.Lock()

    def will_delete(self, message_id: int) -> bool:
        """Whether a message will soon be deleted, and so is no reason to move the board down.

        This is false for a notice or a refused move, which may stay while nothing else happens.
        """
        accepted = message_id in self._moves and message_id not in self._refused_moves
        return accepted or message_id in self._just_deleted or self.to_delete.get(message_id, False)

    def add_move(self, message_id: int, *, refused: bool = False) -> None:
        """A move that was corrected by editing is added twice, and deleted once."""
        if not self._may_tidy() or len(self._moves) >= _MOST_PER_REQUEST:
            return
        if message_id not in self._moves:
            self._moves.append(message_id)
        self._refused_moves &= set(self._moves) - {message_id}
        if refused:
            self._refused_moves.add(message_id)
        self.start()

    def set_room(self, messages: int) -> None:
        """Moves are deleted sooner under a board that leaves room for only so many messages."""
        self._moves_at_once = min(max(messages + 1, _FEWEST_MOVES_AT_ONCE), _MOST_MOVES_AT_ONCE)

    def release(self, message_id: int) -> None:
        """Allows a notice to be deleted."""
        if message_id in self.to_delete:
            self.to_delete[message_id] = True
            self.start()

    def start(self) -> None:
        """Deletes what is due, in the background."""
        if self._own_are_due() and not self._deleting_own.locked():
            self._tasks.start(self._delete_own())
        if len(self._moves) >= self._moves_at_once and not self._deleting_moves.locked():
            self._tasks.start(self._delete_moves(self._moves_at_once))

    async def close(self) -> None:
        """Deletes everything, and waits until that is done."""
        self.to_delete = dict.fromkeys(self.to_delete, True)
        await self._delete_own()
        await self._delete_moves(1)
        self._changed = None  # it refers to this object's owner, which can now be freed at once

    async def _save(self) -> None:
        if self._changed:
            await self._changed()

    def _own_are_due(self) -> bool:
        return any(self.to_delete.values()) or any(self.unconfirmed_nonces.values())

    async def _delete_own(self) -> None:
        async with self._deleting_own:
            await self._repeat(self._delete_some_own, self._own_are_due)

    async def _delete_moves(self, at_least: int) -> None:
        async with self._deleting_moves:
            with urgency(Urgency.TIDYING):
                await self._repeat(self._delete, lambda: len(self._moves) >= at_least)

    async def _repeat(
        self, step: Callable[[], Awaitable[None]], wanted: Callable[[], bool]
    ) -> None:
        retries = Retries()
        while wanted() and self._permissions().view_channel:
            try:
                await step()
            except NETWORK_ERRORS as error:
                if retries.failures >= _MOST_FAILURES:
                    log.warning("Could not tidy a channel: %r", error)
                    return
                await asyncio.sleep(retries.wait_after(error))

    async def _delete_some_own(self) -> None:
        own = [message_id for message_id, due in self.to_delete.items() if due][:_MOST_PER_REQUEST]
        if not own:
            await self._find_unconfirmed()
            return
        if self._deleting_moves.locked():
            await self._delete(own, with_moves=False)
        else:
            async with self._deleting_moves:
                await self._delete(own)
        self.to_delete = {key: due for key, due in self.to_delete.items() if key not in own}
        await self._save()

    async def _find_unconfirmed(self) -> None:
        lost = [nonce for nonce, ended in self.unconfirmed_nonces.items() if ended]
        for message in await nonces.posted_since(self._client, self._key, min(lost)):
            if any(nonces.is_for(nonce, self._key, message) for nonce in lost):
                self.to_delete.setdefault(message.id, True)
        for nonce in lost:
            del self.unconfirmed_nonces[nonce]
        await self._save()

    async def _delete(self, own: Sequence[int] = (), *, with_moves: bool = True) -> None:
        """Deletes in bulk if the bot may. It may always delete its own messages one by one."""
        moves = self._moves[: _MOST_PER_REQUEST - len(own)] if with_moves else []
        one_by_one = [*own, *moves] if self._may_tidy() else own
        if len(one_by_one) > 1 and (channel := self._channel_for_bulk_delete()):
            done = await self._is_accepted(channel.delete_messages(map(discord.Object, one_by_one)))
            one_by_one = [] if done else own
        partial = self._client.get_partial_messageable(self._key.channel)
        for message_id in one_by_one:
            await self._is_accepted(partial.get_partial_message(message_id).delete())
        self._just_deleted = {*own, *moves} if self._may_tidy() else set(own)
        del self._moves[: len(moves)]

    async def _is_accepted(self, request: Awaitable[object]) -> bool:
        """Makes the request. Raises its error if trying again may help."""
        try:
            await request
        except discord.HTTPException as error:
            # An old board must still go when the bot has access again.
            if not is_refusal(error) or error.code == Code.NO_ACCESS:
                raise
            if error.code == Code.TWO_FACTOR_REQUIRED:
                self._two_factor_servers.add(self._key.guild_id)
            return False
        return True

    def _channel_for_bulk_delete(self) -> _Deletable | None:
        guild = self._client.get_guild(self._key.guild_id)
        channel = guild and guild.get_channel_or_thread(self._key.channel)
        return channel if self._may_tidy() and isinstance(channel, _Deletable) else None

    def _may_tidy(self) -> bool:
        allowed = self._permissions().manage_messages
        return allowed and self._key.guild_id not in self._two_factor_servers

    def _permissions(self) -> discord.Permissions:
        return permissions.cached(self._client, self._key)
