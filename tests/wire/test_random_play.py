"""A short run of the soak's random members, and a check that its audit can fail."""

import sqlite3
from contextlib import closing

from tests.loopback import Message
from tests.wire.random_play import audit
from tests.wire.random_play.run import play_at_random


async def test_random_actions_with_a_kill_and_refusals(server, stopped_bot):
    outcome = await play_at_random(server, stopped_bot, seconds=8, kills=1, servers=1, seed=1)
    assert outcome.used
    assert not any(outcome.breaches.values()), outcome.breaches


async def test_the_audit_finds_a_wrong_total_and_a_second_board(table):
    await table.deal()
    board, world, database = table.board, table.world, table.bot.database
    controls = board.components
    await table.finish()
    assert audit.wrong_totals(database) == audit.extra_messages([table.channel]) == []

    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE totals SET points = points + 1")
    world.post(Message(world.new_id(), table.channel, world.bot, "Old", components=controls))
    assert len(audit.wrong_totals(database)) == 2
    assert f"table {table.id} has 2 messages" in audit.extra_messages([table.channel])
