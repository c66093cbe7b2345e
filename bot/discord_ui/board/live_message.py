"""The one way to keep a message in a channel: it is sent once, edited, and moved down."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from math import inf
from secrets import randbits
from typing import Self
from zlib import crc32

import discord
from discord.utils import snowflake_time, time_snowflake

from bot.discord_ui import permissions
from bot.discord_ui.board.cleanup import Cleanup, unknown_boards
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.board.tap_answers import TapAnswers
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import Code, is_refusal
from bot.discord_ui.connection.long_waits import ANSWER_SECONDS
from bot.discord_ui.fallback import WithoutUpload, with_fallback
from bot.discord_ui.message import Post, control_id, controls_on, text_on
from bot.live.errors import NoPermission
from bot.store import messages
from bot.store.database import Database, StoreError
from bot.store.messages import MessageIds, MessageKey

# A new message solves each of these.
_CANNOT_EDIT = (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_EDITS, Code.THREAD_ARCHIVED)
_MOST_NOTED = 40  # messages below it
# A search starts this long before the message was sent, because our clock may differ from
# Discord's. In a busy channel, that alone can be more than a page of 100.
_CLOCK_SKEW_SECONDS, _MOST_READ = 30, 500


class LiveMessage:
    """The message of a table, a race, a tournament, a party or a job.

    A channel's history has no nonces, so after a crash or a restore the message must be recognised.
    It has a control whose id begins with one of `known_by`. With none, it is known by its text.
    """

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        key: MessageKey,
        guild_id: int,
        channel_id: int,
        known_by: Collection[str] = (),
    ) -> None:
        self.ids = MessageIds()
        self.taps = TapAnswers()  # a tap that is given to this lets an edit use its token
        self.cleanup: Cleanup | None = None  # it deletes old copies in the background
        self.wanted_at_bottom = False  # for the next `put`
        self.accepted_at = 0.0  # Discord's own time of the last change, as in an interaction's id
        self._client = client
        self._db = db
        self._key = key
        self._guild_id = guild_id
        self._channel_id = channel_id
        self._known_by = known_by
        self._loaded = False
        self._shown: int | None = None  # the fingerprint of the last post
        self._is_v2 = False
        self._below: dict[int, int] = {}  # the height on a phone of each later message, by its id

    @property
    def id(self) -> int | None:
        return self.ids.message_id

    @property
    def age(self) -> float:
        """The seconds since it was posted, or 0 if it has not been."""
        return clock.now() - snowflake_time(self.id).timestamp() if self.id else 0

    @property
    def channel(self) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(self._channel_id, guild_id=self._guild_id)

    @property
    def permissions(self) -> discord.Permissions:
        return permissions.in_channel(self._client, self._guild_id, self._channel_id)

    def height_below(self, leave_out: Callable[[int], bool] = lambda message_id: False) -> int:
        """How far later messages have pushed it up on a phone, in pixels."""
        own = self.id or inf
        return sum(height for i, height in self._below.items() if i > own and not leave_out(i))

    def note_posted(self, message_id: int, height: int) -> None:
        """Notes a new message in the channel."""
        self._below[message_id] = height
        if len(self._below) > _MOST_NOTED:
            del self._below[next(iter(self._below))]

    def deleted(self, message_ids: set[int]) -> bool:
        """Notes deleted messages, and returns whether this one was among them."""
        for message_id in message_ids:
            self._below.pop(message_id, None)
        if self.id in message_ids:
            self.forget_shown()
        return self.id in message_ids

    def forget_shown(self) -> None:
        """The next `put` makes a request, even for the same post."""
        self._shown = None

    async def load(self) -> Self:
        """Call it before `put`. Only the first call reads the database."""
        if not self._loaded:
            self.ids, self._loaded = await messages.load(self._db, self._key) or MessageIds(), True
        return self

    async def put(
        self, post: Post, *, at_bottom: bool = False, without_upload: WithoutUpload | None = None
    ) -> None:
        """Edits the message if it has changed. Posts it if it is missing or wanted lower.

        Raises the exceptions of `bot.live.errors`. Calling it again never posts twice.
        """
        self.wanted_at_bottom |= at_bottom
        fingerprint = post.fingerprint
        if fingerprint == self._shown and not self.wanted_at_bottom:
            self.taps.stop_waiting()
            return
        if not (self.taps.waiting or self.permissions.view_channel):  # an answer needs none
            raise NoPermission
        if post.upload and not self.permissions.attach_files:
            post = replace(post, upload=None)
        self._shown = fingerprint  # before the request, so that a deletion meanwhile resets it
        try:
            with display_errors():
                await with_fallback(self._client, self._put, post, without_upload)
        except Exception:
            self.forget_shown()
            raise
        if self.cleanup:
            self.cleanup.start()

    async def put_by_tap(self, post: Post) -> bool:
        """Shows `post` only if a tap is waiting for it. Returns whether it did."""
        self.forget_shown()
        can_edit = self.id is not None and self.ids.nonce is None and not self.wanted_at_bottom
        return can_edit and self.taps.waiting and await self.taps.show(post, self.id)

    async def put_in_place_of(self, earlier: Self, post: Post, *, at_bottom: bool = True) -> None:
        """Replaces progress with a result. Only a new message notifies those that it mentions."""
        old_id = earlier.id
        if earlier.ids.nonce is not None:  # it may have been posted again just before a crash
            with display_errors():
                old_id = await earlier.find_unconfirmed() or old_id
        self.ids = await messages.load(self._db, self._key) or MessageIds(self._channel_id, old_id)
        self._is_v2 = earlier._is_v2 and self.id == old_id
        await self.put(post, at_bottom=at_bottom and self.id == old_id)

    async def remove(self) -> None:
        """Deletes the message. Raises what discord.py raises."""
        self.forget_shown()
        await self._replace_with(None)

    async def find_unconfirmed(self) -> int | None:
        """The id of the message whose posting was interrupted, if it arrived."""
        if not self.permissions.read_message_history:
            return None
        since = discord.Object(max(self.ids.nonce or 0, self.id or 0))
        try:
            history = self.channel.history(limit=_MOST_READ, after=since)
            own = [each async for each in history if each.author == self._client.user]
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            return None
        if self.cleanup and self.ids.nonce == self.id:  # after a restore
            self.cleanup.old_boards.update(await unknown_boards(self._db, own))
        return max((each.id for each in own if self._is_mine(each)), default=None)

    async def save(self) -> None:
        await self._remember(self.id, self.ids.nonce, self.ids.checksum)

    async def _put(self, post: Post) -> None:
        if self.ids.nonce is not None:
            await self._finish_posting(post, self.ids.nonce)
        elif self.id is None:
            await self._post(post)
        elif self.wanted_at_bottom and self.permissions.send_messages:
            await self._move_down(self.id, post)
        else:
            await self._edit_or_post(self.id, post)

    async def _move_down(self, old_id: int, post: Post) -> None:
        """If new messages are refused, the old one is edited."""
        try:
            await self._post(post)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            try:
                await self._edit(old_id, post)
            except discord.NotFound:
                raise error from None
            self._below.clear()  # or every later change would be refused in the same way
            self.wanted_at_bottom = False

    async def _edit_or_post(self, message_id: int, post: Post) -> None:
        try:
            await self._edit(message_id, post)
        except discord.HTTPException as error:
            # Discord may not let an edit add a gallery, or take V2 from a message that an
            # earlier process posted.
            if post.v2 or self._is_v2:
                needs_new = error.status == 400 and post.upload is not None
            else:
                needs_new = error.code == Code.MALFORMED
            if not (needs_new or error.code in _CANNOT_EDIT):
                raise
            await self._post(post)

    async def _edit(self, message_id: int, post: Post) -> None:
        post, started = post.replacing(v2=self._is_v2), time.monotonic()
        try:
            tap = self.taps.latest
            if await self.taps.show(post, message_id):
                edited_at = tap and tap.context.edited_at
            elif time.monotonic() - started >= ANSWER_SECONDS:
                raise TimeoutError("An edit through a tap was not answered")
            else:
                message = self.channel.get_partial_message(message_id)
                edited_at = (await post.edit(message.edit)).edited_at
        except TimeoutError:
            # The edit may still take effect and bring old cards back, so this message is replaced.
            self.wanted_at_bottom = True
            raise
        self._is_v2, self.accepted_at = post.v2, edited_at.timestamp() if edited_at else clock.now()

    async def _post(self, post: Post) -> None:
        self.taps.stop_waiting()
        if self._known_by and not post.controls:  # such as a closed lobby, which needs no notice
            await self._replace_with(None)
            return
        if not self.permissions.send_messages:
            raise NoPermission
        # The nonce is also an id from just before the message. It is stored first, so that the
        # next process knows that a message may exist, and since when.
        before = datetime.fromtimestamp(clock.now() - _CLOCK_SKEW_SECONDS, UTC)
        nonce = time_snowflake(before) + randbits(22)
        await self._remember(self.id, nonce, _checksum(post.text))
        try:
            sent = await post.send(partial(self.channel.send, nonce=nonce))
        except discord.HTTPException as error:
            if error.status < 500:  # it certainly had no effect
                await self._remember(self.id)
            raise
        self._is_v2, self.accepted_at = post.v2, sent.created_at.timestamp()
        await self._replace_with(sent.id)

    async def _finish_posting(self, post: Post, nonce: int) -> None:
        """Finds or posts the message whose posting was interrupted, and brings it up to date."""
        found = await self.find_unconfirmed() or (self.id if nonce == self.id else None)
        try:
            # For a few minutes, Discord answers a repeated nonce with the first message.
            found = found or (await post.send(partial(self.channel.send, nonce=nonce))).id
        except discord.HTTPException as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            await self._post(post)  # the first message was deleted, so its nonce is of no use
            return
        await self._replace_with(found)
        if self._known_by:  # one that is known by its text has not changed
            await self._edit_or_post(found, post)

    def _is_mine(self, message: discord.Message) -> bool:
        if not self._known_by:
            return _checksum(text_on(message)) == self.ids.checksum
        controls = () if message.interaction_metadata else controls_on(message)
        starts = tuple(f"{each}:" for each in self._known_by)
        return any(control_id(action, *rest, "").startswith(starts) for action, rest in controls)

    async def _replace_with(self, message_id: int | None) -> None:
        self.wanted_at_bottom = False
        if self.id is not None and self.id != message_id:
            await self._delete(self.id)
        await self._remember(message_id)

    async def _delete(self, message_id: int) -> None:
        if self.cleanup:
            self.cleanup.old_boards.add(message_id)
            return
        try:
            await self.channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if not is_refusal(error) or error.code == Code.NO_ACCESS:  # access may come back
                raise

    async def _remember(
        self, message_id: int | None, nonce: int | None = None, checksum: int | None = None
    ) -> None:
        to_delete = tuple(self.cleanup.old_boards) if self.cleanup else ()
        self.ids = MessageIds(self._channel_id, message_id, nonce, checksum, to_delete)
        with suppress(StoreError):  # a message that may be repeated is better than none
            await messages.save(self._db, self._key, self.ids)


def _checksum(text: str) -> int:
    return crc32(text.strip().encode())
