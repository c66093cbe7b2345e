"""The database is damaged or deleted while the bot runs."""

import re

import pytest

from bot.host.backup import back_up
from bot.host.restore import restore
from tests.host.damage import overwrite_page
from tests.host.health import get, health_becomes
from tests.host.playing import free_port
from tests.wire import stored
from tests.wire.seeding import seed
from tests.wire.sitting import Sitting, until

REASON = "damaged or missing"
ADVICE = "Stop Pelman and run `pelman restore` with a backup"


@pytest.fixture
def port(stopped_bot):
    port = free_port()
    stopped_bot.env["PELMAN_HEALTH_PORT"] = str(port)
    return port


async def test_a_damaged_page_fails_health_refuses_moves_and_drops_no_table(
    server, stopped_bot, port, tmp_path
):
    bot = stopped_bot
    sleeping = seed(server, bot.database, tables=100, guilds=1, moves=1)[-1]
    await bot.start()
    table = Sitting(server, bot)
    await table.deal()
    back_up(bot.database, tmp_path / "backup.db")
    mover = table.people[table.game.mover]

    overwrite_page(bot.database, "actions")
    await health_becomes(port, 503, f"database: is damaged. {ADVICE}\n")
    assert REASON in await table.say("flip", mover, cards="a1")
    asked = await sleeping.people[0].slash(sleeping.channel, "pelman board").answered()
    assert REASON in asked.reply.content
    sleeping.people[0].type(sleeping.channel, "a1")
    await until(lambda: REASON in sleeping.channel.messages[-1].content)
    assert "pelman_tables 101.0" in (await get(port, "/metrics"))[1]
    assert await bot.stop() == 0
    assert stored.rows(bot.database, "SELECT count(*) FROM tables") == [(101,)]
    assert bot.output.count(ADVICE) == 1

    restore(bot.database, tmp_path / "backup.db")
    await bot.start()
    await table.move()


async def test_damage_in_an_unused_page_is_found_after_the_start(server, stopped_bot, port):
    seed(server, stopped_bot.database, tables=0, guilds=1)
    overwrite_page(stopped_bot.database, "solos")
    await stopped_bot.start()
    await health_becomes(port, 503, f"database: is damaged. {ADVICE}\n")


async def test_damage_in_a_page_that_the_start_needs_ends_it_with_the_fix(server, stopped_bot):
    seed(server, stopped_bot.database, tables=1, guilds=1)
    overwrite_page(stopped_bot.database, "tables")
    stopped_bot.spawn()
    assert await stopped_bot.wait(60) == 1
    assert re.search("is damaged.*pelman restore", stopped_bot.output.splitlines()[-1])


@pytest.mark.parametrize("deleted", ["pelman.db*", "pelman.db-wal"])
async def test_deleted_files_refuse_moves_and_their_data_is_saved(port, table, deleted):
    bot = table.bot
    await table.deal()
    first = await table.move()
    mover = table.people[table.game.mover]
    for file in filter(lambda path: path.is_file(), bot.directory.glob(deleted)):
        file.unlink()

    assert REASON in await table.say("flip", mover, cards="a1")
    status, text = await get(port, "/healthz")
    assert (status, "was deleted" in text) == (503, True)
    saved = await until(lambda: re.search(r"run: pelman restore (.+)", bot.output))
    assert await bot.stop() == 0

    restore(bot.database, bot.directory / saved[1])
    await bot.start()
    second = await table.move()
    assert table.flips == [first, second]
