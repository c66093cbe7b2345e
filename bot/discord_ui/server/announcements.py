"""Posts a job's messages in the announcements channel, once each, even across a crash."""

import logging
from collections.abc import Sequence
from zlib import crc32

import discord

from bot.discord_ui.board import nonces
from bot.discord_ui.message import Post
from bot.store import jobs
from bot.store.database import Database
from bot.store.jobs import Attempt, Job
from bot.store.tables import TableKey

log = logging.getLogger(__name__)


async def announce(
    client: discord.Client, db: Database, job: Job, channel_id: int, posts: Sequence[Post]
) -> None:
    """Continues from where the job stopped. Raises an error if trying again may help."""
    posted, attempt = job.posted, job.attempt
    if attempt and await _arrived(client, job.guild_id, attempt):
        posted, attempt = posted + 1, None
    channel = client.get_partial_messageable(channel_id, guild_id=job.guild_id)
    for number, post in enumerate(posts[posted:], posted):
        # Discord ignores a repeated nonce for a few minutes, which also works without the history.
        nonce = attempt.nonce if attempt else nonces.fresh()
        await jobs.save_progress(
            db, job.id, number, Attempt(channel_id, nonce, _checksum(post.text))
        )
        attempt = None
        try:
            await channel.send(**post.as_new(), nonce=nonce)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("Server %d refused an announcement: %s", job.guild_id, error)
            return


async def _arrived(client: discord.Client, guild_id: int, attempt: Attempt) -> bool:
    """Whether the message is in its channel. The history has no nonces, so texts are compared."""
    place = TableKey(0, guild_id, attempt.channel_id)
    messages = await nonces.posted_since(client, place, attempt.nonce)
    return any(_checksum(message.content) == attempt.checksum for message in messages)


def _checksum(text: str) -> int:
    return crc32(text.strip().encode())
