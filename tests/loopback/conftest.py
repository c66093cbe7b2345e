import asyncio

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import Limits, Loopback, until
from tests.loopback.tiny_bot import TinyBot


@pytest.fixture
async def server(request, monkeypatch):
    async with Loopback(limits=Limits.lifted(), **getattr(request, "param", {})) as server:
        monkeypatch.setattr(Route, "BASE", server.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway_url))
        yield server


@pytest.fixture
def channel(server):
    return server.world.add_channel(server.world.add_guild(locale="de"))


@pytest.fixture
def ann(server):
    return server.person("Ann")


@pytest.fixture
async def connect(server):
    """Starts a `TinyBot`, and returns it when it is ready or raises what stopped it."""
    started = []

    async def connect(token=server.application.token, **options):
        bot = TinyBot(**options)
        task = asyncio.create_task(bot.start(token))
        started.append((bot, task))
        await until(lambda: bot.is_ready() or task.done())
        if task.done():
            task.result()
        return bot

    yield connect
    for bot, task in started:
        await bot.close()
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@pytest.fixture
async def bot(connect, channel):
    return await connect()


@pytest.fixture
def room(bot, channel):
    """`channel` as the bot has it."""
    return bot.get_channel(channel.id)
