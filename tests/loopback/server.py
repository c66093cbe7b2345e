"""The server that puts the parts together."""

import asyncio
import socket
from typing import Self

from aiohttp import web

from tests.loopback.connection import reset
from tests.loopback.faults import Faults
from tests.loopback.limits import Limits
from tests.loopback.log import RequestLog
from tests.loopback.model import bits
from tests.loopback.people import Person
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.world import World

HOST = "127.0.0.1"


class Loopback:
    """A Discord on a free port, for `async with`.

    Benchmarks want `Loopback(limits=Limits.lifted(), retain=False)`. Without `retain` no upload or
    request body is kept, the log holds the latest requests only, and a channel holds 100 messages,
    silently forgetting people's before the bot's.

    `limits` and `application` (token, flags, shard count) may be changed in place at any time.
    Leaving the block raises the first exception in the server's own code, if there was one.
    """

    def __init__(self, *, limits: Limits | None = None, retain: bool = True) -> None:
        self.world = World(retain=retain)
        self.application = self.world.application
        self.gateway = self.world.gateway
        self.network = self.world.network
        self.faults = Faults()
        self.log = RequestLog(retain=retain)
        self.port = 0
        self.limits = limits or Limits()
        self._rest = Rest(self.world, self.limits, self.faults, self.log, self.network)
        self._listener: asyncio.Server | None = None
        app = web.Application(client_max_size=100 << 20)
        app.router.add_get("/gateway", self.gateway.handle)
        self._rest.add_routes(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    @property
    def api_url(self) -> str:
        return f"http://{HOST}:{self.port}{PREFIX}"

    @property
    def gateway_url(self) -> str:
        return f"ws://{HOST}:{self.port}/gateway"

    @property
    def environment(self) -> dict[str, str]:
        """The settings that point Pelman here, for a process or a container on the host network."""
        return {
            "DISCORD_TOKEN": self.application.token,
            "PELMAN_API_URL": self.api_url,
            "PELMAN_GATEWAY_URL": self.gateway_url,
        }

    def person(self, name: str, *permissions: str, locale: str = "en-US") -> Person:
        """A member of every guild. Interactions report their further `permissions`."""
        user = self.world.add_user(name)
        user.permissions |= bits(*permissions)
        user.locale = locale
        return Person(self.world, user)

    def go_down(self) -> None:
        """Reset every connection and refuse new ones, REST and gateway, until `come_up`."""
        if self._listener:
            self._listener.close()
            self._listener = None
            self._bind()  # Bound but not listening: refuses, and keeps the port from others.
        self.gateway.drop()
        for connection in self._runner.server.connections:
            reset(connection.transport)

    async def come_up(self) -> None:
        if not self._listener:
            loop = asyncio.get_running_loop()
            self._listener = await loop.create_server(
                self._runner.server, sock=self._socket, backlog=1024
            )

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        self._bind()
        self.gateway.url = self.gateway_url
        await self.come_up()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.faults.clear()
        self.go_down()
        self._socket.close()
        await self._runner.cleanup()
        if self._rest.crashes:
            raise self._rest.crashes[0]

    def _bind(self) -> None:
        # asyncio turns Nagle's algorithm off only for sockets that name TCP as their protocol.
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind((HOST, self.port))
        self.port = self._socket.getsockname()[1]
