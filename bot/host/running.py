"""`pelman run`: starts the client from the settings, and stops it cleanly."""

import asyncio
import logging
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import discord

from bot.allocator import tune_garbage_collector
from bot.client import Pelman
from bot.discord_ui.connection import clock
from bot.host import database_file, ownership, upgrade
from bot.host.application import REJECTED, Application, explained, look_up
from bot.host.backoff import STEADY_SECONDS, Starts
from bot.host.clock_watch import ClockWatch
from bot.host.database_watch import watch
from bot.host.locks import claim_shards, require_writable
from bot.host.problems import Problem, Unreachable
from bot.live.background_tasks import BackgroundTasks
from bot.live.retries import Retries
from bot.live.timers import RepeatingTask
from bot.settings import Settings
from bot.store import copies
from bot.store.database import StoreError
from bot.store.schema import inspect

if sys.platform == "win32":
    new_event_loop = asyncio.new_event_loop
else:
    import uvloop

    new_event_loop = uvloop.new_event_loop  # it takes less CPU for each tap

log = logging.getLogger(__name__)

# Docker kills a process ten seconds after asking it to stop.
_CLOSE_SECONDS = 8

_OLD_COPIES_SECONDS = 3600

_CLOSE_CODES = {
    4004: REJECTED,
    4010: "Discord refused a shard. Check PELMAN_SHARD_IDS and PELMAN_SHARD_COUNT.",
    4011: "Discord needs more shards for this many servers. Raise PELMAN_SHARD_COUNT or unset it.",
}


async def run(settings: Settings, *, new_application: bool = False) -> None:
    """Runs until it is cancelled. While Discord cannot be reached, it waits and tries again."""
    require_writable(settings.database)
    database_file.check(settings.database)
    tune_garbage_collector()
    retries = Retries()
    while True:
        try:
            return await _start(settings, new_application)
        except Unreachable as problem:
            wait = retries.wait_after(problem)
            log.warning("%s. Trying again in %g s.", problem.cause, wait)
        await asyncio.sleep(wait)


async def _start(settings: Settings, new_application: bool) -> None:
    # The clock is right from here on, which is before anything is written.
    application = await look_up(settings, clock.follow_discord(aiohttp.TraceConfig()))
    if not new_application:
        await ownership.require_own(settings, application)
    # Decided here and not by discord.py, because the locks depend on it.
    count = settings.shard_count or application.shard_count
    settings = settings.model_copy(update={"shard_count": count})
    shards = settings.shard_ids or range(count)
    client = Pelman(settings, message_content=application.message_content)

    async with AsyncExitStack() as stack:
        stack.enter_context(claim_shards(settings.database, shards, count))
        if settings.health_port:
            from bot.host.health import serve_health  # imported late, to save memory when it is off

            await stack.enter_async_context(serve_health(settings, lambda: client))
        starts = Starts(settings.database, shards[0])
        await _back_off(starts, application, count)
        await asyncio.to_thread(_prepare_database, settings.database)
        ownership.take(settings.database, application.id, asked=new_application)
        await copies.erase_drafts(settings.database)  # a copy would keep them for too long
        try:
            await _run_client(client, application, starts)
        except discord.PrivilegedIntentsRequired:  # it was switched off after the look-up
            client = Pelman(settings, message_content=False)
            await _run_client(client, application, starts)


def _prepare_database(database: Path) -> None:
    if upgraded := upgrade.make_ready(database, clock.now()):
        log.warning(upgraded)
    database_file.raise_ids(database, clock.now())


def _print_introduction(client: Pelman, application: Application) -> None:
    print(f"Invite {application.name} to a server: {application.invite_link}", flush=True)
    log.info("Games are kept in %s", client.settings.database.absolute())
    if not client.intents.message_content:
        log.warning(application.intent_advice)
    if application.has_endpoint:
        log.warning(application.endpoint_advice)


async def _back_off(starts: Starts, application: Application, shard_count: int) -> None:
    if wait := application.logins.wait(shard_count):
        left = application.logins.remaining
        log.warning("Discord allows only %d more logins today, so waiting %.0f s.", left, wait)
    elif wait := starts.wait(clock.now()):
        log.warning(
            "The last starts all failed, so waiting %.0f s to save Discord's daily logins."
            " To skip the wait, delete %s and start again.",
            wait,
            starts.path,
        )
    await asyncio.sleep(wait)


async def _run_client(client: Pelman, application: Application, starts: Starts) -> None:
    clock.follow_discord(client.pacer.trace)
    try:
        with explained(client.settings):
            await client.login(client.settings.token.get_secret_value())
        _print_introduction(client, application)
        await _connect(client, starts)
    except asyncio.CancelledError:
        log.info("Stopping. Open games will continue at the next start.")
        starts.clear()
        raise
    except StoreError as error:  # while the open tables were being listed
        database = client.settings.database
        inspect(database)  # raises if the file is damaged
        raise Problem(
            f"Cannot read {database}. The log's line before this has the cause."
        ) from error
    except discord.ConnectionClosed as error:
        other = f"Discord closed the gateway with code {error.code}. Try again, or upgrade Pelman."
        raise Problem(_CLOSE_CODES.get(error.code, other)) from error
    finally:
        try:
            await asyncio.wait_for(client.close(), _CLOSE_SECONDS)
        except TimeoutError:
            log.warning("Discord is not answering. Boards will be updated at the next start.")


async def _connect(client: Pelman, starts: Starts) -> None:
    starts.record(clock.now())
    steady = asyncio.get_running_loop().call_later(STEADY_SECONDS, starts.clear)
    watching = asyncio.create_task(_watch_database(client))

    async def delete_old_copies() -> float:
        await asyncio.to_thread(upgrade.delete_old_copies, client.settings.database, clock.now())
        return _OLD_COPIES_SECONDS

    tasks = BackgroundTasks()
    repeating = [
        RepeatingTask(tasks, work) for work in (ClockWatch(client).check, delete_old_copies)
    ]
    for each in repeating:
        each.run_now()
    try:
        await client.connect()
    finally:
        for each in repeating:
            each.stop()
        steady.cancel()
        watching.cancel()
        await asyncio.wait([watching])


async def _watch_database(client: Pelman) -> None:
    await client.wait_until_ready()  # so that the first check does not slow the start
    assert client.services is not None
    await watch(client.services.db, client.settings.database)
