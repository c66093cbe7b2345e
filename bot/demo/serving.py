"""`pelman demo`: a server with six members, open on a lobby that is ready to deal."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord

from bot.client import Pelman
from bot.demo.live import LiveEnv
from bot.demo.sample_pack import add_sample_pack
from bot.demo.server import MEMBERS, Server
from bot.demo.site import Site
from bot.discord_ui.server import pack_files
from bot.host.logs import start_logging
from bot.host.problems import Problem
from bot.settings import Settings

__all__ = ["MEMBERS", "opened", "serve"]


async def serve(port: int, *, browser: bool, delay: float = 0) -> None:
    """`delay` is the seconds between the bot and Discord, each way."""
    with TemporaryDirectory(prefix="pelman-demo-") as scratch:
        settings = Settings(database=Path(scratch, "demo.db"), shard_count=1, log_level="ERROR")
        start_logging(settings)
        async with opened(settings, port) as (env, site):
            env.delay = delay
            print(
                f"The demo is at {site.url}\n"
                "Press Party to play with a crowd.\n"
                "Press Deal to play the computer. Tap the keys, or type two cards, such as b7 c2.\n"
                '"Viewing as" plays another member. Nothing is kept. Ctrl+C stops it.',
                flush=True,
            )
            if browser:
                _open_browser(site.url)
            await env.keep_time(site)


@asynccontextmanager
async def opened(
    settings: Settings, port: int = 0, rng: Random | None = None, locale: str = "en-US"
) -> AsyncIterator[tuple[LiveEnv, Site]]:
    """Starts the bot and the web server. Time stands still until `LiveEnv.keep_time` runs."""
    client = Pelman(settings, message_content=True, rng=rng)
    env = LiveEnv(client, locale)
    async with AsyncExitStack() as stack:
        # SimCord's files can be downloaded only through discord.py.
        stack.enter_context(patch.object(pack_files, "save", discord.Attachment.save))
        stack.push_async_callback(client.close)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(env.end_delay)
        server = Server(env, client)
        assert client.services
        await add_sample_pack(client.services.db, server.guild.id)
        await server.open_lobby()
        site = Site(server)
        stack.push_async_callback(site.close)
        try:
            await site.start(port)
        except OSError as error:
            raise Problem(f"Cannot listen on port {port}. Choose another --port.") from error
        yield env, site


def _open_browser(url: str) -> None:
    try:
        # Without a screen the choice may be a text browser, which cannot show the page.
        if type(webbrowser.get()) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
    except webbrowser.Error:
        pass
