"""Posts a job's messages in the announcements channel, once each, even across a crash."""

import logging
from collections.abc import Sequence
from zlib import crc32

import discord

from bot.discord_ui.board import nonces
from bot.discord_ui.board.posted_once import Posted, PostedOnce
from bot.discord_ui.connection.errors import is_refusal
from bot.discord_ui.message import Post
from bot.store import jobs
from bot.store.database import Database
from bot.store.jobs import Attempt, Job
from bot.store.tables import TableKey
from bot.tables.display import NoPermission

log = logging.getLogger(__name__)


async def announce(
    client: discord.Client, db: Database, job: Job, channel_id: int, posts: Sequence[Post]
) -> None:
    """Continues from where the job stopped. Raises an error if trying again may help."""
    for number, post in enumerate(posts[job.posted :], job.posted):
        attempt = job.attempt if number == job.posted else None
        if attempt and attempt.channel_id != channel_id:  # the setting has changed since
            if await _Announcement(client, db, job, number, attempt.channel_id, attempt).arrived():
                continue
            attempt = None
        try:
            await _Announcement(client, db, job, number, channel_id, attempt).post(post)
        except (discord.HTTPException, NoPermission) as error:
            if not (isinstance(error, NoPermission) or is_refusal(error)):
                raise
            log.warning("Server %d refused an announcement: %s", job.guild_id, error)
            return


class _Announcement(PostedOnce):
    """One of a job's messages. It may have no controls, so it is recognised by its text."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        job: Job,
        number: int,
        channel_id: int,
        attempt: Attempt | None,
    ) -> None:
        posted = Posted(nonce=attempt.nonce if attempt else None)
        super().__init__(client, TableKey(0, job.guild_id, channel_id), posted)
        self._db = db
        self._job_id = job.id
        self._number = number
        self._checksum = attempt.checksum if attempt else 0

    async def post(self, post: Post) -> None:
        await self._put(post)

    async def arrived(self) -> bool:
        """Whether the interrupted attempt is in its channel."""
        messages = await nonces.posted_since(self._client, self.key, self.posted.nonce or 0)
        return any(map(self._is_mine, messages))

    async def save(self) -> None:
        message_id, nonce = self.posted
        attempt = Attempt(self.key.channel, nonce, self._checksum) if nonce else None
        await jobs.save_progress(self._db, self._job_id, self._number + bool(message_id), attempt)

    async def _post(self, post: Post) -> None:
        self._checksum = _checksum(post.text)
        await super()._post(post)

    async def _edit(self, message_id: int, post: Post) -> None:
        """An announcement never changes."""

    def _is_mine(self, message: discord.Message) -> bool:
        return _checksum(message.content) == self._checksum


def _checksum(text: str) -> int:
    return crc32(text.strip().encode())
