"""What a request to Discord can raise."""

import logging

import aiohttp
import discord

log = logging.getLogger(__name__)

# discord.py does not wrap a dropped connection in an exception of its own.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_ALREADY_ANSWERED = 40060


def log_lost_answer(error: Exception) -> None:
    """Logs that Discord did not take an answer to an interaction, with the likely cause."""
    if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED:
        log.warning(
            "An interaction had already been answered. If this repeats, another copy of Pelman is"
            " probably running with the same token. Stop one of them, or reset the token."
        )
    else:
        log.warning("An answer to an interaction was lost: %s", error)
