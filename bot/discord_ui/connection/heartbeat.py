"""Checks that the gateway is alive now. By itself, discord.py takes a minute to notice silence.

It has no public way to send a heartbeat, so this uses its private attributes.
"""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 4
_POLL_SECONDS = 0.05
# A connection may send 120 frames a minute, however many tables ask.
_HEARTBEAT_GAP_SECONDS = 1
_RESUMABLE_CLOSE_CODE = 4000


async def is_alive(client: discord.Client, guild_id: int) -> bool:
    """Whether the server's shard receives anything after this call. If not, it reconnects.

    Frames arrive in order, so by then every move typed before the call has arrived too.
    """
    socket = client._get_websocket(guild_id)
    keep_alive = getattr(socket, "_keep_alive", None)
    if keep_alive is None:  # a simulated gateway, or a closed one, which `cogs.events` handles
        return True
    asked_at = time.perf_counter()
    with suppress(discord.ConnectionClosed, *NETWORK_ERRORS):
        # Counted and not timed, so that a stall in this process is not blamed on the gateway.
        for _ in range(round(_TIMEOUT_SECONDS / _POLL_SECONDS)):
            if keep_alive._last_recv > asked_at:
                return True
            if time.perf_counter() - keep_alive._last_send > _HEARTBEAT_GAP_SECONDS:
                await socket.send_heartbeat(keep_alive.beat())
            await asyncio.sleep(_POLL_SECONDS)
        if socket.open:
            log.warning("Shard %s has gone silent, so it will reconnect.", socket.shard_id)
            await socket.close(_RESUMABLE_CLOSE_CODE)
    return False
