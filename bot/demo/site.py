"""The demo's web server. Each tab has a WebSocket, which takes actions and sends what to show."""

import asyncio
import mimetypes
import secrets
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from aiohttp import WSMsgType, web
from simcord import BackendError, SetupError

from bot.demo.server import Server
from bot.demo.tab import Tab
from bot.demo.typed import Mistake

_HOST = "127.0.0.1"
_STATIC = Path(__file__).with_name("static")
_LARGEST_ACTION = 16 * 2**20  # holds Discord's largest free upload, 10 MB, in Base64


class Site:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.url = ""  # set by `start`
        # Any web page may open a WebSocket to this computer, so the address includes a secret.
        self._key = secrets.token_urlsafe(12)
        self._sockets: set[web.WebSocketResponse] = set()
        self._closed = asyncio.Event()
        app = web.Application()
        app.router.add_get("/", self._page)
        app.router.add_static("/static", _STATIC)
        app.router.add_static("/emoji", str(files("assets") / "pictures"))
        app.router.add_get(f"/{self._key}/socket", self._socket)
        app.router.add_get(f"/{self._key}/file", self._file)
        app.on_shutdown.append(self._close_sockets)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def start(self, port: int) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, _HOST, port).start()
        self.url = f"http://{_HOST}:{self._runner.addresses[0][1]}/#{self._key}"

    async def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            await self._runner.cleanup()

    async def wait_closed(self) -> None:
        await self._closed.wait()

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _file(self, request: web.Request) -> web.Response:
        url = request.query.get("url", "")
        content = self.server.env.file(url)
        if content is None:
            raise web.HTTPNotFound
        return web.Response(body=content, content_type=mimetypes.guess_type(url)[0])

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=_LARGEST_ACTION, timeout=1)
        await socket.prepare(request)
        tab, changed = Tab(self.server, self._key), asyncio.Event()
        self._sockets.add(socket)
        self.server.env.listeners.add(changed.set)
        updates = asyncio.create_task(_send_updates(socket, tab, changed))
        try:
            with suppress(ConnectionError):  # the tab was closed
                async for message in socket:
                    if message.type is WSMsgType.TEXT:
                        answer = await self._answer(tab, message.json())
                        changed.clear()
                        await socket.send_json({"state": tab.state(), "answer": answer})
        finally:
            updates.cancel()
            self.server.env.listeners.remove(changed.set)
            self._sockets.remove(socket)
        return socket

    async def _answer(self, tab: Tab, action: dict[str, object]) -> dict[str, object]:
        answer: dict[str, object] = {}
        async with self.server.env.operation():
            try:
                answer = await tab.act(action)
            except (Mistake, SetupError, BackendError) as error:
                answer = {"error": str(error)}
        return answer


async def _send_updates(socket: web.WebSocketResponse, tab: Tab, changed: asyncio.Event) -> None:
    """Shows what timers and other tabs have changed."""
    with suppress(ConnectionError):
        while await changed.wait():
            if changed.is_set():  # unless the answer to an action has shown it already
                changed.clear()
                await socket.send_json({"state": tab.state()})
