"""Posts a job's messages in the announcements channel, once each, even across a crash."""

import logging
from collections.abc import Sequence
from functools import partial

import discord

from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.message import Post
from bot.live.errors import CannotPost, Gone
from bot.store.database import Database
from bot.store.jobs import Job
from bot.store.messages import MessageKey

log = logging.getLogger(__name__)


async def announce(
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
