"""A database belongs to one Discord application."""

import pytest

from tests.loopback import BotProcess, Limits, Loopback
from tests.loopback.process import PELMAN
from tests.wire import stored
from tests.wire.seeding import seed

OWNER = "SELECT id FROM application"


@pytest.fixture
async def test_bot(server, bot):
    """Another application, which is in none of the servers, on the same database."""
    async with Loopback(limits=Limits.lifted()) as other:
        other.application.bot.id = server.application.id + 1
        env = {"PELMAN_DATABASE": str(bot.database)}
        async with BotProcess(other, bot.directory / "test", env) as process:
            yield process


async def refusal(process):
    process.spawn()
    assert await process.wait() == 1
    return process.output.splitlines()[-1]


async def test_another_bot_is_refused_and_a_new_token_is_not(server, solo, bot, test_bot):
    await bot.start()
    await solo.deal()
    await bot.stop()
    before = bot.database.read_bytes()
    line = await refusal(test_bot)
    assert f"belongs to application {server.application.id}" in line
    assert "pelman run --new-application" in line
    assert bot.database.read_bytes() == before

    server.application.token = bot.env["DISCORD_TOKEN"] = "a.new.token"
    await bot.start()
    await solo.flip("A1")


async def test_an_earlier_database_goes_to_a_bot_that_is_in_one_of_its_servers(
    server, bot, test_bot
):
    left, _ = seed(server, bot.database, tables=2, guilds=2, moves=1)
    server.world.kick_bot(left.channel.guild)
    assert "has only servers that it is not in" in await refusal(test_bot)
    assert stored.rows(bot.database, "SELECT count(*) FROM tables") == [(2,)]
    await bot.start()
    assert stored.rows(bot.database, OWNER) == [(server.application.id,)]


async def test_new_application_is_needed_once(server, solo, bot, test_bot, pelman):
    await test_bot.start()
    await test_bot.stop()
    status, output = await pelman("doctor")
    assert (status, "--new-application" in output) == (1, True)

    command = (PELMAN, "run", "--new-application")
    async with BotProcess(server, bot.directory, command=command) as moving:
        for warnings in (0, 1):
            await moving.start()
            await moving.stop()
            assert moving.output.count("Leave out --new-application") == warnings
    await bot.start()
    await solo.deal()
    await bot.stop()
    assert "belongs to application" in await refusal(test_bot)
