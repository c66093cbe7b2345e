import pytest

from tests.loopback import BotProcess, Limits, Loopback
from tests.wire import skipping
from tests.wire.sitting import Sitting


def pytest_configure(config):
    config.addinivalue_line("markers", "skips_time: the test moves the bot's clock forward")


@pytest.fixture
async def server():
    async with Loopback(limits=Limits.lifted()) as server:
        server.world.ack_seconds = 60  # no test depends on the machine's speed
        yield server


@pytest.fixture
async def stopped_bot(request, server, tmp_path):
    how = {"command": skipping.COMMAND} if request.node.get_closest_marker("skips_time") else {}
    async with BotProcess(server, tmp_path, **how) as bot:
        yield bot
    # The bot survives its own bugs by logging them, which must not pass for success.
    assert request.node.get_closest_marker("crashes") or "Traceback" not in bot.output, bot.output


@pytest.fixture
async def bot(stopped_bot):
    await stopped_bot.start()
    return stopped_bot


@pytest.fixture
def table(server, bot):
    return Sitting(server, bot)
