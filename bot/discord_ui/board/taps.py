"""Changes a board by answering the taps on it, which is outside Discord's global request limit."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.discord_ui.context import Context
from bot.discord_ui.message import Post
from bot.tables.display import Tap

# Discord allows 3 s for an answer, and an answer that has started cannot be taken back. So a tap
# waits this long for its frame to be ready, and does not wait if the last answer took longer.
_WAIT_SECONDS = 1
# A token lasts for 15 minutes.
_TOKEN_SECONDS = 14 * 60


class BoardTap:
    """A `Tap` that is an interaction with the board's own message."""

    def __init__(self, context: Context) -> None:
        self._context = context
        message = context.interaction.message
        self._tapped_id = message.id if message else None
        self.files = message.attachments if message else []

    @property
    def message_id(self) -> int | None:
        return self._context.reply_id or self._tapped_id

    async def acknowledge(self) -> None:
        await self._context.defer()

    async def show(self, post: Post) -> bool:
        try:
            shown = await self._send(post)
        except discord.HTTPException:  # the same post is then sent to the channel, which says why
            return False
        if shown:  # from now on only the token is needed, and the message is half a table's memory
            self._context.interaction.message = None
        return shown

    async def delete(self) -> None:
        """Deletes the board's message, which must be a private one."""
        await self.acknowledge()
        await self._context.delete_reply(or_tapped=True)

    async def _send(self, post: Post) -> bool:
        return await self._context.update(post)


class BoardRequest(BoardTap):
    """A `Tap` that is a command, or a button elsewhere. Its answer is a new private board."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tapped_id = None

    async def delete(self) -> None:
        await self.acknowledge()
        await self._context.delete_reply()

    async def _send(self, post: Post) -> bool:
        if self.message_id:
            return await self._context.update(post)
        await self._context.reply(post)
        return self.message_id is not None


class TapOrder:
    """Keeps each member's taps in the order in which they arrived, whatever each one waits for."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, context: Context) -> asyncio.Lock:
        """Hold it from the start of a tap's handler until its move is made."""
        return self._locks.setdefault(context.user_id, asyncio.Lock())


class Taps:
    """Keeps one board's latest tap. The first frame after it is its answer, and later frames are
    edits through its token.
    """

    def __init__(self) -> None:
        self._latest: Tap | None = None
        self._expires_at = 0.0
        self._answered: asyncio.Event | None = None  # exists while the latest tap is waiting
        self._slow = False

    @property
    def waiting(self) -> bool:
        return self._answered is not None

    @property
    def latest(self) -> Tap | None:
        """The latest tap, while its token works."""
        return self._latest if time.monotonic() < self._expires_at else None

    def files_named(self, name: str) -> list[discord.Attachment]:
        """The files of this name on the message of the tap that is waiting."""
        tap = self._latest if self.waiting else None
        return [f for f in tap.files if f.filename == name] if isinstance(tap, BoardTap) else []

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        """Returns once `tap` has been answered, with a frame or else without one."""
        self.stop_waiting()
        self._latest, self._expires_at = tap, time.monotonic() + _TOKEN_SECONDS
        if not (delayed or self._slow):
            answered = self._answered = asyncio.Event()
            with suppress(TimeoutError):
                async with asyncio.timeout(_WAIT_SECONDS):
                    await answered.wait()
            if self._answered is answered:
                self._answered = None
        await tap.acknowledge()

    def stop_waiting(self) -> None:
        """Lets a waiting tap be acknowledged now, because no frame will answer it."""
        if self._answered:
            self._answered.set()
            self._answered = None

    async def show(
        self, post: Post, message_id: int | None = None, fallback: Post | None = None
    ) -> bool:
        """Returns whether the board was changed. With `message_id`, only that message may be.

        `fallback` is tried if `post` cannot be shown.
        """
        tap, answered, started = self.latest, self._answered, time.monotonic()
        if tap is None or message_id not in (None, tap.message_id):
            self.stop_waiting()
            return False
        shown = await tap.show(post) or (fallback is not None and await tap.show(fallback))
        self._slow = time.monotonic() - started > _WAIT_SECONDS
        if self._answered is answered:
            self.stop_waiting()
        if not shown and message_id and self._latest is tap:  # the channel's route is used from now
            self._latest = None
        return shown
