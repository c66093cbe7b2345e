"""Creates public threads, and says why when Discord will not."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

import discord

from bot.discord_ui.connection.errors import AUTOMOD_CODES, NETWORK_ERRORS, Code
from bot.game.refusal import Refused
from bot.live.background_tasks import BackgroundTasks

log = logging.getLogger(__name__)

# Discord limits new threads with waits of minutes, and discord.py waits without saying so.
PROMPT_SECONDS = 10

_PLAIN_TITLE = "Pelmanism"
_LONGEST_TITLE = 100
_ARCHIVE_MINUTES: Final = 60

_TITLE_REFUSED = (Code.FORBIDDEN_WORDS, Code.MALFORMED, *AUTOMOD_CODES)


def can_hold_threads(channel: object) -> bool:
    """Whether a public thread can be created in `channel` without a message to start from."""
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


async def keeps_out(channel: object, user_id: int) -> bool:
    """Whether it is a private thread that this member is known not to be in."""
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            await channel.fetch_member(user_id)
        except NETWORK_ERRORS as error:
            return isinstance(error, discord.NotFound)
    return False


async def create(channel: object, title: str, plain_title: str = _PLAIN_TITLE) -> discord.Thread:
    """A new public thread, named `plain_title` if Discord refuses `title`.

    Waits for as long as Discord's rate limit asks. Raises `Refused` with the cause of a failure.
    """
    if not (isinstance(channel, discord.TextChannel) and can_hold_threads(channel)):
        raise Refused("no_threads_here")
    try:
        try:
            return await _create(channel, title)
        except discord.HTTPException as error:
            if error.code not in _TITLE_REFUSED:
                raise
            return await _create(channel, plain_title)
    except NETWORK_ERRORS as error:
        log.warning("No thread was created in channel %d: %r", channel.id, error)
        raise _refusal(error) from error


async def create_promptly(tasks: BackgroundTasks, channel: object, title: str) -> discord.Thread:
    """Like `create`, for a member who is waiting: it refuses after `PROMPT_SECONDS`."""
    creating = asyncio.create_task(create(channel, title))
    # The request is not cancelled, because cancelling one that waits can block all later ones.
    await asyncio.wait([creating], timeout=PROMPT_SECONDS)
    if creating.done():
        return creating.result()
    log.warning("Discord did not create a thread within %d s", PROMPT_SECONDS)
    tasks.start(_discard_when_created(creating))
    raise Refused("thread_rate_limited")


async def discard(thread: discord.Thread) -> None:
    """Removes a thread that the bot created and did not use.

    Deleting needs Manage Threads. Without it, the thread's creator can only archive it.
    """
    if not thread.permissions_for(thread.guild.me).manage_threads:
        await remove_name(thread, archive=True)
        return
    try:
        await thread.delete()
    except NETWORK_ERRORS as error:
        log.warning("The empty thread %d was not deleted: %r", thread.id, error)


async def remove_name(thread: discord.Thread, *, archive: bool) -> None:
    """Renames a thread that the bot created, and deletes Discord's notice with its old name."""
    name, kind = thread.name, discord.MessageType.thread_created
    try:
        await thread.edit(name=_PLAIN_TITLE, archived=archive)
        if isinstance(thread.parent, discord.TextChannel):
            since = thread.parent.history(limit=5, after=discord.Object(thread.id - 1))
            notice = await discord.utils.get(since, type=kind, content=name, author=thread.guild.me)
            if notice:
                await notice.delete()
    except NETWORK_ERRORS as error:
        log.warning("The name of thread %d may be left: %r", thread.id, error)


async def _create(channel: discord.TextChannel, title: str) -> discord.Thread:
    return await channel.create_thread(
        name=title[:_LONGEST_TITLE],
        type=discord.ChannelType.public_thread,
        auto_archive_duration=_ARCHIVE_MINUTES,
    )


async def _discard_when_created(creating: asyncio.Task[discord.Thread]) -> None:
    with suppress(Refused):
        await discard(await creating)


def _refusal(error: Exception) -> Refused:
    if not isinstance(error, discord.HTTPException) or error.status >= 500:
        return Refused("thread_failed")
    if error.code in _TITLE_REFUSED:
        return Refused("thread_title")
    if error.code == Code.TOO_MANY_THREADS:
        return Refused("too_many_threads")
    if error.code == Code.WRONG_CHANNEL_TYPE:
        return Refused("no_threads_here")
    if error.status == 429:
        return Refused("thread_rate_limited")
    if error.status == 403:
        return Refused("thread_forbidden")
    return Refused("thread_refused", code=error.code or error.status)
