"""The time of day."""

import discord


def now() -> float:
    """Seconds since 1970."""
    return discord.utils.utcnow().timestamp()
