"""What a request to Discord can raise."""

import logging
from enum import IntEnum

import aiohttp
import discord

log = logging.getLogger(__name__)

# discord.py does not wrap a dropped connection in an exception of its own.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Blocked(aiohttp.ClientError):
    """An answer to an interaction was not sent, because Cloudflare blocks the bot."""


class Code(IntEnum):
    """Discord's error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    FORBIDDEN_WORDS = 20031  # in a thread's title, in a public server
    TOO_MANY_EDITS = 30046  # to a message that is over an hour old
    ALREADY_ANSWERED = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    WRONG_CHANNEL_TYPE = 50024
    TOKEN_EXPIRED = 50027
    MALFORMED = 50035
    THREAD_ARCHIVED = 50083
    TWO_FACTOR_REQUIRED = 60003
    THREAD_LOCKED = 160005
    TOO_MANY_THREADS = 160006
    AUTOMOD_MESSAGE = 200000
    AUTOMOD_TITLE = 200001
    UPLOADS_LIMITED = 400001


AUTOMOD_CODES = (Code.AUTOMOD_MESSAGE, Code.AUTOMOD_TITLE)


def is_refusal(error: Exception) -> bool:
    """Whether Discord said no: the request had no effect, and repeating it would not help."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def log_lost_answer(error: Exception) -> None:
    """Logs that Discord did not take an answer to an interaction, with the likely cause."""
    if isinstance(error, discord.HTTPException) and error.code == Code.ALREADY_ANSWERED:
        log.warning(
            "An interaction had already been answered. If this repeats, another copy of Pelman is"
            " probably running with the same token. Stop one of them, or reset the token."
        )
    elif not isinstance(error, Blocked):  # the block itself was logged
        log.warning("An answer to an interaction was lost: %s", str(error) or repr(error))
