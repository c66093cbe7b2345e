"""Runs the jobs in `bot.store.jobs`, also those that became due while the bot was offline."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from inspect import getmembers
from typing import TypeVar

import discord

from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post
from bot.live.background_tasks import BackgroundTasks
from bot.live.errors import CannotPost, Gone, Unreachable
from bot.live.retries import Retries
from bot.live.timers import RepeatingTask
from bot.store import jobs
from bot.store.database import Database, StoreError
from bot.store.jobs import Job
from bot.store.messages import MessageKey
from bot.store.servers import Servers

log = logging.getLogger(__name__)

Handler = Callable[[int, str], Awaitable[Sequence[Post]]]
H = TypeVar("H", bound=Callable[..., Awaitable[Sequence[Post]]])

# Midnight falls on a quarter of an hour in every time zone.
_CHECK_SECONDS = 15 * 60
# Many servers share a midnight, and one slow request should not delay them all.
_SERVERS_AT_ONCE = 8


def job(kind: str) -> Callable[[H], H]:
    """Marks the cog's method that does one kind of job.

    The method gets the server's id and the job's subject. It returns the messages for the
    announcements channel, and each is posted once. After a failure or a restart the method is
    called again, so it must be safe to repeat.
    """

    def mark(method: H) -> H:
        method.job_kind = kind  # type: ignore[attr-defined]
        return method

    return mark


def handlers_of(cog: object) -> dict[str, Handler]:
    marked = getmembers(type(cog), lambda member: hasattr(member, "job_kind"))
    return {method.job_kind: getattr(cog, name) for name, method in marked}


def run_due_jobs(client: discord.Client) -> None:
    """Starts the jobs that are due, without waiting for the next regular check."""
    client.dispatch("jobs_due")


class JobRunner:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        tasks: BackgroundTasks,
        servers: Servers,
        handlers: Mapping[str, Handler],
    ) -> None:
        self._client = client
        self._db = db
        self._servers = servers
        self._handlers = handlers
        self._limit = asyncio.Semaphore(_SERVERS_AT_ONCE)
        self._checking = RepeatingTask(tasks, self._run)
        self._retries = Retries()

    def check(self) -> None:
        """Runs the jobs that are due, in the background, and then sets the next check."""
        self._checking.run_now()

    def stop(self) -> None:
        self._checking.stop()

    async def _run(self) -> float:
        """Returns the seconds until the next check."""
        failed: dict[int, Exception] = {}  # by server. Those are left until the next check
        try:
            # One job may schedule another.
            while due := [each for key, each in (await self._due()).items() if key not in failed]:
                with urgency(Urgency.NOTICE):
                    await asyncio.gather(*(self._run_server(each, failed) for each in due))
        except StoreError as error:
            return self._retries.wait_after(error)
        if failed:
            return self._retries.wait_after(failed.popitem()[1])
        self._retries = Retries()
        return _CHECK_SECONDS - clock.now() % _CHECK_SECONDS

    async def _due(self) -> dict[int, list[Job]]:
        """The due jobs of each server that this process can reach."""
        now, due = clock.now(), defaultdict(list)
        # No zone is two dates ahead of UTC, so a later date cannot have ended anywhere.
        for each in await jobs.waiting(self._db, datetime.fromtimestamp(now, UTC).date()):
            guild = self._client.get_guild(each.guild_id)
            if guild and not guild.unavailable:
                settings = await self._servers.get(each.guild_id)
                if each.is_due(settings, now):
                    due[each.guild_id].append(each)
        return due

    async def _run_server(self, due: Sequence[Job], failed: dict[int, Exception]) -> None:
        async with self._limit:
            for each in due:
                try:
                    posts = await self._handlers[each.kind](each.guild_id, each.subject)
                    channel_id = (await self._servers.get(each.guild_id)).announcements
                    if channel_id:
                        await _announce(self._client, self._db, each, channel_id, posts)
                    await jobs.finish(self._db, each.id)
                except (StoreError, Unreachable, *NETWORK_ERRORS) as error:
                    log.warning("Job %s of server %d failed: %r", each.kind, each.guild_id, error)
                    failed[each.guild_id] = error
                except Exception as error:
                    log.exception("Job %s of server %d crashed", each.kind, each.guild_id)
                    failed[each.guild_id] = error


async def _announce(
    client: discord.Client, db: Database, job: Job, channel_id: int, posts: Sequence[Post]
) -> None:
    """Continues from where the job stopped. Raises an error if trying again may help."""
    for number, post in enumerate(posts):
        key = MessageKey("jobs", job.id, str(number))
        message_in = partial(LiveMessage, client, db, key, job.guild_id)
        message = await message_in(channel_id).load()
        if message.id is not None:
            continue
        if message.ids.nonce and (before := message.ids.channel_id) and before != channel_id:
            interrupted = message_in(before)  # the setting has changed since
            interrupted.ids, message.ids = message.ids, interrupted.ids
            if await interrupted.find_unconfirmed():
                continue
        try:
            await message.put(post)
        except (Gone, CannotPost) as error:
            log.warning("Server %d refused an announcement: %r", job.guild_id, error)
            return
