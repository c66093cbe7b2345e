"""Switches off work inside discord.py that is slow with many tables, or that fills the log."""

import logging
import time

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code, log_lost_answer

_CLEAR_EVERY_SECONDS = 60


def apply(client: discord.Client) -> None:
    _clear_idle_buckets_less_often(client)
    logging.getLogger("discord.app_commands.tree").addFilter(_is_not_a_lost_answer)


def _clear_idle_buckets_less_often(client: discord.Client) -> None:
    """discord.py searches all rate-limit buckets whenever it adds one, and a table adds three."""
    clear, cleared_at = client.http._try_clear_expired_ratelimits, time.monotonic()

    def clear_if_due() -> None:
        nonlocal cleared_at
        if time.monotonic() - cleared_at > _CLEAR_EVERY_SECONDS:
            cleared_at = time.monotonic()
            clear()

    client.http._try_clear_expired_ratelimits = clear_if_due  # type: ignore[method-assign]


def _is_not_a_lost_answer(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback when the network loses an answer to an autocomplete."""
    error = record.exc_info[1] if record.exc_info else None
    if not isinstance(error, NETWORK_ERRORS) or getattr(error, "code", 0) == Code.MALFORMED:
        return True
    log_lost_answer(error)
    return False
