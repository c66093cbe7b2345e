"""Serves `/healthz` and `/metrics`."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.client import Pelman
from bot.host.clock_watch import clock_fault
from bot.host.metrics import connected_shards, registry
from bot.host.problems import Problem
from bot.settings import Settings
from bot.store.database import Database, StoreError
from bot.store.schema import APPLICATION_ID


@asynccontextmanager
async def serve_health(settings: Settings, client: Callable[[], Pelman]) -> AsyncIterator[None]:
    """`client` returns the current client. A new one is made if Discord refuses an intent."""
    collectors = registry(client)

    async def healthz(_: web.Request) -> web.Response:
        found = await _faults(client())
        return web.Response(status=503 if found else 200, text="\n".join(found or ["ok"]) + "\n")

    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest(collectors)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, settings)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, settings: Settings) -> None:
    try:
        await web.TCPSite(runner, settings.health_host, settings.health_port).start()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Problem(
            f"Cannot listen on port {settings.health_port} of {settings.health_host} ({cause})."
            " Choose another PELMAN_HEALTH_PORT or PELMAN_HEALTH_HOST."
        ) from error


async def _faults(client: Pelman) -> list[str]:
    if client.services is None:
        return ["not logged in"]
    found = [
        f"gateway: shard {shard} is not connected"
        for shard, connected in connected_shards(client).items()
        if not connected
    ]
    db = client.services.db
    if not await _can_write(db):
        found.append(f"database: {db.damage.advice if db.damage else 'writes are failing'}")
    if fault := clock_fault():
        found.append(f"clock: {fault}")
    return found


async def _can_write(db: Database) -> bool:
    # On a nearly full disk this one page can fit where a move did not.
    last_worked = not db.failing
    try:
        await db.write(f"PRAGMA application_id = {APPLICATION_ID}")  # rewrites the file's header
    except StoreError:
        return False
    return last_worked
