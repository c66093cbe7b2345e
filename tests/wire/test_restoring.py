"""A backup is restored after play has continued, so Discord has newer messages than it knows."""

import copy
import shutil
import time

import pytest

from bot.host.backup import back_up
from bot.host.restore import restore
from tests.wire.sitting import PATIENCE_SECONDS, Sitting, until


def by_hand(database, backup):
    for file in database.parent.glob("pelman.db-[ws]*"):
        file.unlink()
    shutil.copy(backup, database)


@pytest.mark.parametrize("put_back", [restore, by_hand])
async def test_each_channel_has_one_board_afterwards(server, bot, tmp_path, put_back):
    tables = unchanged, moved, finished = [Sitting(server, bot) for _ in range(3)]
    for table in tables:
        await table.deal()
    back_up(bot.database, backup := tmp_path / "backup.db")
    ids, first_boards = [table.id for table in tables], [table.board for table in tables]
    moved.bury()
    await moved.move()
    await until(lambda: first_boards[1].deleted)
    await finished.finish()
    await finished.deal()  # a second table in that channel, which the backup lacks
    await bot.kill()

    put_back(bot.database, backup)
    began = time.monotonic()
    await bot.start()
    for table, table.id in zip(tables, ids, strict=True):
        await until(lambda table=table: table.requests("edit", applied=True, since=began))
        await table.move()  # waits until there is just one board
        assert len(table.flips) == 1
    assert unchanged.board is first_boards[0]


@pytest.mark.parametrize("has_backup", [True, False])
async def test_an_old_button_never_reaches_a_new_table(table, tmp_path, has_backup):
    bot, (host, guest) = table.bot, table.people
    back_up(bot.database, backup := tmp_path / "backup.db")
    await table.open()
    old_id, old_lobby = table.id, copy.copy(table.board)
    await bot.stop()
    table.world.delete_message(table.board)
    if has_backup:
        restore(bot.database, backup)
    else:
        bot.database.unlink()

    await bot.start()
    await table.open()
    assert table.id > old_id
    for person, button in ((guest, "Leave"), (host, "Deal")):
        answer = await person.click(copy.copy(old_lobby), button).answered(PATIENCE_SECONDS)
        assert "no record of it" in answer.reply.text and not answer.reply.components
    assert table.board.component("Deal")
