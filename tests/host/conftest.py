import pytest

from tests.host.playing import Solo, free_port
from tests.loopback import BotProcess, Limits, Loopback
from tests.loopback.process import PELMAN


@pytest.fixture
async def server():
    async with Loopback(limits=Limits.lifted()) as server:
        yield server


@pytest.fixture
def solo(server):
    return Solo(server)


@pytest.fixture
async def bot(server, tmp_path):
    async with BotProcess(server, tmp_path) as bot:
        yield bot


@pytest.fixture
def pelman(server, bot):
    """Runs a command to its end beside `bot`, on its database, and gives the status and output."""

    async def pelman(*arguments, **env):
        env = {**bot.env, **env}
        async with BotProcess(
            server, bot.directory / "shell", env, command=[PELMAN, *arguments]
        ) as it:
            before = len(it.output)
            it.spawn()
            return await it.wait(), it.output[before:]

    return pelman


@pytest.fixture
def port():
    return free_port()
