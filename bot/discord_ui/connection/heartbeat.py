"""Checks that the gateway is alive now. By itself, discord.py takes a minute to notice silence.

It has no public way to send a heartbeat, so this reaches inside it.
"""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 4
_LOOK_SECONDS = 0.05
# A connection may send 120 frames a minute, however many tables ask.
_BEAT_SECONDS = 1
_RESUMABLE = 4000


async def is_alive(client: discord.Client, guild_id: int) -> bool:
    """Whether the server's shard hears from Discord after this call. If not, it reconnects.

    Frames arrive in order, so by then every move typed before the call has been heard too.
    """
    socket = client._get_websocket(guild_id)
    heart = getattr(socket, "_keep_alive", None)
    if heart is None:  # a simulated gateway, or a closed one, which `Upkeep` knows about
        return True
    asked = time.perf_counter()
    with suppress(discord.ConnectionClosed, *NETWORK_ERRORS):
        # Counted and not timed, so that a stall in this process is not blamed on the gateway.
        for _ in range(round(_PATIENCE_SECONDS / _LOOK_SECONDS)):
            if heart._last_recv > asked:
                return True
            if time.perf_counter() - heart._last_send > _BEAT_SECONDS:
                await socket.send_heartbeat(heart.beat())
            await asyncio.sleep(_LOOK_SECONDS)
        if socket.open:
            log.warning("Shard %s has gone silent, so it will reconnect.", socket.shard_id)
            await socket.close(_RESUMABLE)
    return False
