"""The way of a REST request: delay, log, token, limits, faults, effect, faults, answer, delay."""

import json
import re
import time
from contextlib import suppress
from functools import partial

from aiohttp import web

from tests.loopback.connection import reset
from tests.loopback.errors import ApiError
from tests.loopback.faults import Faults, Reset
from tests.loopback.limits import Limits
from tests.loopback.log import Request, RequestLog, Upload
from tests.loopback.network import Network, wait_for
from tests.loopback.routes import ROUTES
from tests.loopback.world import World

PREFIX = "/api/v10"
FILE_PART = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


class Rest:
    """`crashes` collects exceptions in the server's own code, which the bot sees as 500s."""

    def __init__(
        self, world: World, limits: Limits, faults: Faults, log: RequestLog, network: Network
    ) -> None:
        self.crashes: list[Exception] = []
        self._world = world
        self._limits = limits
        self._faults = faults
        self._log = log
        self._network = network

    def add_routes(self, router: web.UrlDispatcher) -> None:
        for name, route in ROUTES.items():
            router.add_route(route.method, PREFIX + route.path, partial(self._handle, name))
        router.add_route("*", "/{path:.*}", partial(self._handle, "unknown"))

    async def _handle(self, route: str, incoming: web.Request) -> web.Response:
        if arrival := self._network.to_discord.arrival():
            # Read now, because a request that is on its way arrives even if its sender dies.
            with suppress(ConnectionError, web.RequestPayloadError):
                await incoming.read()
            await wait_for(arrival)
        response = await self._answer(route, incoming)
        await wait_for(self._network.to_bot.arrival())
        return response

    async def _answer(self, route: str, incoming: web.Request) -> web.Response:
        params = {**incoming.query, **incoming.match_info}
        request = Request(incoming.method, route, incoming.path, self._channel_id(params), params)
        self._log.note_arrival(request)
        headers = {"Content-Type": "application/json"}  # discord.py allows no charset after it.
        try:
            await _read_body(incoming, request)
            headers |= self._admit(incoming, request)
            await self._faults.strike(request, after=False)
            answer = ROUTES[route].handler(self._world, request)
            self._log.note_effect(request)
            await self._faults.strike(request, after=True)
            status = 204 if answer is None else 200
        except ApiError as error:
            status, answer, request.code = error.status, error.body, error.code
            headers |= error.headers
        except (Reset, ConnectionError, web.RequestPayloadError):
            reset(incoming.transport)
            self._log.note_answer(request, 0)
            return web.Response(status=500)  # Never written.
        except Exception as error:
            self.crashes.append(error)
            status, answer = 500, {"code": 0, "message": repr(error)}
        self._log.note_answer(request, status)
        if answer is None:
            del headers["Content-Type"]
            return web.Response(status=status, headers=headers)
        body = answer if isinstance(answer, str) else json.dumps(answer)
        return web.Response(status=status, headers=headers, body=body.encode())

    def _channel_id(self, params: dict[str, str]) -> int | None:
        if "channel" in params:
            return int(params["channel"])
        interaction = self._world.interactions.get(params.get("token", ""))
        return interaction.channel.id if interaction else None

    def _admit(self, incoming: web.Request, request: Request) -> dict[str, str]:
        if request.route == "unknown":
            raise ApiError(status=404, detail="The loopback Discord has no such route")
        # An interaction's routes have their own token, and are outside the global limit.
        if "token" not in request.params:
            if incoming.headers.get("Authorization") != f"Bot {self._world.application.token}":
                raise ApiError(status=401, detail="Unauthorized")
            self._limits.spend_global()
        return self._limits.spend(request)


async def _read_body(incoming: web.Request, request: Request) -> None:
    raw = await incoming.read()
    request.received_at, request.size = time.monotonic(), len(raw)
    if incoming.content_type == "multipart/form-data":
        boundary = incoming.headers["Content-Type"].partition("boundary=")[2].strip('"')
        raw, request.uploads = _split_form(raw, boundary)
    try:
        request.body = json.loads(raw) if raw else {}
    except ValueError:
        raise ApiError(50109) from None


def _split_form(raw: bytes, boundary: str) -> tuple[bytes, dict[int, Upload]]:
    """The JSON and the files of a form that is already whole in memory."""
    payload, uploads = b"", {}
    for part in (b"\r\n" + raw).split(b"\r\n--" + boundary.encode())[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        if file := FILE_PART.search(head):
            uploads[int(file[1])] = Upload(file[2].decode(), data)
        elif b'name="payload_json"' in head:
            payload = data
    return payload, uploads
