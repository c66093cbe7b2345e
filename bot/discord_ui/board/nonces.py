"""Finding a message whose posting was interrupted, so that its id is not known."""

from datetime import UTC, datetime, timedelta
from secrets import randbits
from zlib import crc32

import discord
from discord.utils import time_snowflake

from bot.discord_ui import permissions
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import is_refusal
from bot.store.tables import TableKey

# How far before a message to start looking for it, because our clock may differ from Discord's.
_CLOCK_SKEW = timedelta(seconds=30)
# In a busy channel, that half minute alone can be more than a page of 100.
_MOST_READ = 500
# The part of an id that is not a time.
_FREE_BITS = 22


def fresh() -> int:
    """A nonce that is also an id from just before the message that it is for."""
    return _id_before_now() + randbits(_FREE_BITS)


def for_text(key: TableKey, text: str) -> int:
    """A fresh nonce whose last bits are a checksum of the text that it is for.

    A channel's history has no nonces, so the checksum is how `is_for` finds the message again.
    """
    return _id_before_now() + _checksum(key, text)


def is_for(nonce: int, key: TableKey, message: discord.Message) -> bool:
    """Whether `message` has the text of a nonce from `for_text`, and was sent after it."""
    return message.id > nonce and nonce % 2**_FREE_BITS == _checksum(key, message.content)


def refused(error: Exception) -> bool:
    """Whether a request that failed like this certainly had no effect."""
    return isinstance(error, discord.HTTPException) and error.status < 500


async def posted_since(client: discord.Client, key: TableKey, since: int) -> list[discord.Message]:
    """The bot's own first messages after an id, or none if it may not read the history."""
    if not permissions.cached(client, key).read_message_history:
        return []
    channel = client.get_partial_messageable(key.channel, guild_id=key.guild_id)
    history = channel.history(limit=_MOST_READ, after=discord.Object(since))
    try:
        return [message async for message in history if message.author == client.user]
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        return []


def _id_before_now() -> int:
    return time_snowflake(datetime.fromtimestamp(clock.now(), UTC) - _CLOCK_SKEW)


def _checksum(key: TableKey, text: str) -> int:
    return crc32(f"{key.id} {text}".encode()) % (1 << _FREE_BITS)
