"""`pelman demo`: a server with three members, open on a lobby that is ready to deal."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
from simcord import SetupError
from simcord.preview import Preview

from bot.client import Pelman
from bot.demo.live import LiveEnv
from bot.host.logs import start_logging
from bot.host.problems import Problem
from bot.settings import Settings

MEMBERS = ("Robin", "Wren", "Finch")

_HOST_PERMISSIONS = discord.Permissions(manage_guild=True, manage_messages=True)


async def serve(port: int, *, browser: bool) -> None:
    with TemporaryDirectory(prefix="pelman-demo-") as scratch:
        settings = Settings(database=Path(scratch, "demo.db"), shard_count=1, log_level="ERROR")
        start_logging(settings)
        async with opened(settings, port) as (env, preview):
            print(
                f"The demo is at {preview.url}\n"
                "Press Deal to play the computer, then type two cards, such as b7 c2.\n"
                '"Viewing as" plays another member. Nothing is kept. Ctrl+C stops it.',
                flush=True,
            )
            if browser:
                _open_browser(preview.url)
            await env.keep_time(preview)


@asynccontextmanager
async def opened(
    settings: Settings, port: int = 0, rng: Random | None = None
) -> AsyncIterator[tuple[LiveEnv, Preview]]:
    client = Pelman(settings, message_content=True, rng=rng)
    env = LiveEnv(client)
    await env.start()
    try:
        guild = env.create_guild("Pelman demo")
        channel = guild.create_text_channel("card-table", topic="A demo, on a simulated Discord")
        managers = guild.create_role("Managers", permissions=_HOST_PERMISSIONS)
        host, *others = [
            guild.add_member(env.create_user(name), roles=[managers] if name == MEMBERS[0] else [])
            for name in MEMBERS
        ]
        await host.slash(channel, "pelman start", computers=1)
        async with env.preview(
            channel, viewers=[host, *others], layout="channel", locale="en-GB", port=port
        ) as preview:
            yield env, preview
    except SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise Problem(f"Cannot listen on port {port}. Choose another --port.") from error
        raise
    finally:
        await env.shutdown()
        await client.close()


def _open_browser(url: str) -> None:
    try:
        # Without a screen the choice may be a text browser, which cannot show the page.
        if type(webbrowser.get()) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
    except webbrowser.Error:
        pass
