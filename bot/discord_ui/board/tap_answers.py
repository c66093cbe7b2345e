"""Changes a board by answering the taps on it, which is outside Discord's global request limit."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS, log_lost_answer
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post

# Discord allows 3 s for an answer, and an answer that has started cannot be taken back. So a tap
# waits this long for its frame to be ready, and does not wait if the last answer took longer.
_WAIT_SECONDS = 1
# A token lasts for 15 minutes.
_TOKEN_SECONDS = 14 * 60


class BoardTap:
    """An interaction whose answer is a board. One that is not `on_board` gets a new private one."""

    def __init__(self, context: Context, *, on_board: bool = True) -> None:
        self.context = context
        message = context.interaction.message if on_board else None
        self._tapped_id = message.id if message else None
        self.files = message.attachments if message else []

    @property
    def message_id(self) -> int | None:
        return self.context.reply_id or self._tapped_id

    async def acknowledge(self) -> None:
        await self.context.defer(thinking=self.message_id is None)

    async def show(self, post: Post) -> None:
        await self.context.show_board(post, as_reply=self.message_id is None)
        # From now on only the token is needed, and the message is half a table's memory.
        self.context.interaction.message = None

    async def delete(self) -> None:
        """Deletes the board's message, which must be a private one."""
        await self.acknowledge()
        await self.context.delete_reply(or_tapped=self._tapped_id is not None)


class TapAnswers:
    """Keeps one board's latest tap. The first frame after it is its answer, and later frames are
    edits through its token.
    """

    def __init__(self) -> None:
        self._latest: BoardTap | None = None
        self._expires_at = 0.0
        self._answered: asyncio.Event | None = None  # exists while the latest tap is waiting
        self._slow = False

    @property
    def waiting(self) -> bool:
        return self._answered is not None

    @property
    def latest(self) -> BoardTap | None:
        """The latest tap, while its token works."""
        return self._latest if time.monotonic() < self._expires_at else None

    def files_named(self, name: str) -> list[discord.Attachment]:
        """The files of this name on the message of the tap that is waiting."""
        tap = self._latest if self.waiting else None
        return [f for f in tap.files if f.filename == name] if tap else []

    async def answer(self, tap: BoardTap, *, delayed: bool) -> None:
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

    async def show(self, post: Post, message_id: int | None) -> bool:
        """Returns whether that message was changed. If not, the tap is not used again."""
        tap = self.latest
        if tap is None or tap.message_id != message_id:
            self.stop_waiting()
            return False
        shown = await self.through(tap.show(post))
        if not shown and self._latest is tap:
            self._latest = None
        return shown

    async def through(self, request: Awaitable[object]) -> bool:
        """Makes a request with the latest tap, and returns whether it worked."""
        answered, started = self._answered, time.monotonic()
        try:
            await request
        except NETWORK_ERRORS as error:
            log_lost_answer(error)
            return False
        finally:
            self._slow = time.monotonic() - started > _WAIT_SECONDS
            if self._answered is answered:
                self.stop_waiting()
        return True
