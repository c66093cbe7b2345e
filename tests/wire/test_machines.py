"""A bot moves from one database to two machines, with a shard and a database each."""

import asyncio
import sqlite3
import time
from contextlib import closing

from bot.host.backup import back_up
from bot.store.copies import tables_with
from bot.store.schema import prepare
from tests.loopback import BotProcess
from tests.loopback.process import PELMAN
from tests.wire import stored
from tests.wire.sitting import Sitting

ALL_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"


def contents(path):
    """Every row of every table, without the nonces that a restore sets."""
    columns = "SELECT group_concat(name) FROM pragma_table_info(?) WHERE name != 'nonce'"
    return {
        (table, row)
        for (table,) in stored.rows(path, f"{ALL_TABLES} AND name != 'rebuild'")
        for row in stored.rows(
            path, f"SELECT {stored.rows(path, columns, table)[0][0]} FROM {table}"
        )
    }


def servers_in(path):
    return {guild_id for (guild_id,) in stored.rows(path, "SELECT guild_id FROM games")}


async def test_each_machine_continues_with_its_own_servers_and_no_row_is_lost(
    server, bot, tmp_path
):
    def machine(shard, *arguments):
        env = {"PELMAN_SHARD_COUNT": "2", "PELMAN_SHARD_IDS": str(shard)}
        return BotProcess(server, tmp_path / str(shard), env, command=[PELMAN, *arguments])

    async def play(table):
        await table.deal()
        await table.finish()
        table.channel = server.world.add_channel(table.channel.guild)
        await table.deal()
        await table.move()

    tables = [Sitting(server, bot) for _ in range(2)]  # their servers are on shards 0 and 1
    await asyncio.gather(*map(play, tables))
    assert await bot.stop() == 0
    back_up(bot.database, backup := tmp_path / "all.db")
    for shard in (0, 1):
        async with machine(shard, "restore", backup, "--own-shards") as restoring:
            restoring.spawn()
            assert await restoring.wait() == 0

    async with machine(0, "run") as first, machine(1, "run") as second:
        halves = contents(first.database), contents(second.database)
        assert halves[0] | halves[1] == contents(backup)
        assert {table for table, _ in halves[0] & halves[1]} == {"application"}

        for table, process in zip(tables, (first, second), strict=True):
            table.bot = process
            await process.start()
        assert server.gateway.shards == [0, 1]
        await tables[0].finish()
        await first.kill()  # the other machine does not need it
        began = time.monotonic()
        await tables[1].finish()
        assert not tables[0].requests(since=began)

        for table in tables:
            assert len(table.boards) == 1
            assert servers_in(table.bot.database) == {table.channel.guild.id}
            games = "SELECT max(games) FROM totals WHERE period = 'all'"
            assert stored.rows(table.bot.database, games) == [(2,)]
            assert "Traceback" not in table.bot.output


def test_every_table_belongs_to_a_server(tmp_path):
    """A new table needs a `guild_id`, or a parent whose deletion cascades to it."""
    prepare(path := tmp_path / "pelman.db")
    tables = {name for (name,) in stored.rows(path, ALL_TABLES)}
    with closing(sqlite3.connect(path)) as file:
        owned = set(tables_with(file, "guild_id"))
    parents = "SELECT \"table\" FROM pragma_foreign_key_list(?) WHERE on_delete = 'CASCADE'"
    while children := {
        name for name in tables - owned if owned & {p for (p,) in stored.rows(path, parents, name)}
    }:
        owned |= children
    # Triggers delete a message with its owner. The others are about no server.
    assert tables - owned == {"application", "messages", "outages", "rebuild"}
