"""One gateway socket: its compression and the order of what is written to it."""

import asyncio
import contextlib
import json
import socket
import struct
import zlib
from collections.abc import Callable

from aiohttp import web

from tests.loopback.network import Direction, wait_for

MAX_BACKLOG = 100_000


def reset(transport: asyncio.Transport | None) -> None:
    """End a TCP connection with a reset instead of an orderly close."""
    if transport is not None and not transport.is_closing():
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()


def compressor(name: str | None) -> Callable[[bytes], bytes] | None:
    """A compressor for one socket. discord.py asks for zstd only where it can import it."""
    if name == "zlib-stream":
        stream, mode = zlib.compressobj(1), zlib.Z_SYNC_FLUSH
    elif name == "zstd-stream":
        try:
            import zstandard

            stream, mode = (
                zstandard.ZstdCompressor().compressobj(),
                zstandard.COMPRESSOBJ_FLUSH_BLOCK,
            )
        except ImportError:
            from compression.zstd import ZstdCompressor

            stream, mode = ZstdCompressor(), ZstdCompressor.FLUSH_BLOCK
    else:
        return None
    return lambda data: stream.compress(data) + stream.flush(mode)


class Connection:
    """Queues frames, so that code which cannot await may send them."""

    def __init__(
        self, request: web.Request, websocket: web.WebSocketResponse, to_bot: Direction
    ) -> None:
        self.silent = False
        self._transport = request.transport
        self._websocket = websocket
        self._compress = compressor(request.query.get("compress"))
        self._to_bot = to_bot
        self._outbox: asyncio.Queue[tuple[float | None, str | int]] = asyncio.Queue()

    def send(self, frame: str) -> None:
        if self._outbox.qsize() > MAX_BACKLOG:
            self.reset()
        elif not self.silent:
            self._outbox.put_nowait((self._to_bot.arrival(), frame))

    def send_op(self, op: int, data: object = None) -> None:
        self.send(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    def close(self, code: int) -> None:
        """Close with this code, after the frames already queued."""
        self.silent = True
        self._outbox.put_nowait((None, code))

    def reset(self) -> None:
        self.silent = True
        reset(self._transport)

    async def write(self) -> None:
        """Write queued frames until the socket closes."""
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self._next(), str):
                if self._compress:
                    await self._websocket.send_bytes(self._compress(item.encode()))
                else:
                    await self._websocket.send_str(item)
            await self._websocket.close(code=item)

    async def _next(self) -> str | int:
        arrival, item = await self._outbox.get()
        await wait_for(arrival)
        return item
