"""What it means when Discord refuses a message in a channel, and how members are told."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from bot.discord_ui.connection.errors import AUTOMOD_CODES, NETWORK_ERRORS, Code, is_refusal
from bot.discord_ui.context import Context
from bot.game.refusal import Refused
from bot.live.background_tasks import BackgroundTasks
from bot.live.errors import Gone, NoPermission, Rejected, Unreachable
from bot.live.publisher import FirstPost
from bot.store.database import StoreError

log = logging.getLogger(__name__)

# Short enough that the answer after it can still be a form.
_FIRST_POST_SECONDS = 1


@contextmanager
def display_errors() -> Iterator[None]:
    """Turns a failed request into `Gone`, `NoPermission`, `Rejected` or `Unreachable`."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise Unreachable(str(error)) from error
        if error.code in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD):
            raise Gone from error
        if error.code == Code.THREAD_LOCKED:
            raise NoPermission(Refused("thread_locked")) from error
        if error.code == Code.NO_ACCESS:
            raise NoPermission(Refused("no_access")) from error
        if error.status in (401, 403) and error.code not in AUTOMOD_CODES:
            raise NoPermission from error
        log.warning("Discord refused a message: %s", error)
        code = error.code or error.status
        if code in AUTOMOD_CODES:
            raise Rejected(Refused("automod", code=code)) from error
        raise Rejected(Refused("message_rejected", code=code)) from error
    except (*NETWORK_ERRORS, StoreError) as error:
        raise Unreachable(repr(error)) from error


async def require_posted(
    context: Context,
    tasks: BackgroundTasks,
    first_post: FirstPost,
    give_up: Callable[[], Awaitable[None]],
) -> None:
    """If the first message of what a member has just opened is refused, calls `give_up`.

    It then raises `Refused`. If Discord is slow it returns, and the member is told later.
    """

    async def tell_later(refusal: Refused) -> None:
        await give_up()
        await context.reply(context.words.refusal(refusal))

    def when_known(_: object) -> None:
        if refusal := first_post.result():
            tasks.start(tell_later(refusal))

    await asyncio.wait([first_post], timeout=_FIRST_POST_SECONDS)
    if not first_post.done():
        first_post.add_done_callback(when_known)
    elif refusal := first_post.result():
        await give_up()
        raise refusal
