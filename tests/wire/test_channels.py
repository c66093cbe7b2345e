"""The board, its channel or its server is taken away. The table recovers or ends cleanly."""

from functools import partial

from bot.game.view import Ending
from tests.wire import stored
from tests.wire.sitting import together, until


async def at_once(table, change):
    change()


async def while_stopped(table, change):
    await table.crash(meanwhile=change)


async def board_deleted(table, when, in_bulk=False):
    await table.deal()
    await table.move(matching=True)
    world, board = table.world, table.board
    await when(
        table,
        lambda: world.purge(table.channel, [board]) if in_bulk else world.delete_message(board),
    )
    assert "**1**" in (await table.sees("More")).text
    await table.move()


async def ends_with_no_winner(table, when, change):
    await table.deal()
    await table.move(matching=True)
    await when(table, change)
    await until(lambda: not table.is_open)
    assert table.game.ending is Ending.STOPPED
    results = "SELECT points, outcome, rating FROM results WHERE game_id = ? ORDER BY points"
    assert stored.rows(table.bot.database, results, table.id) == [(0, None, None), (1, None, None)]
    assert len(table.requests(status=403) + table.requests(status=404)) <= 2


async def channel_deleted(table, when):
    await ends_with_no_winner(table, when, lambda: table.world.delete_channel(table.channel))


async def thread_deleted(table, when):
    table.move_to_thread()
    await channel_deleted(table, when)


async def parent_deleted(table, when):
    table.move_to_thread()
    await ends_with_no_winner(table, when, lambda: table.world.delete_channel(table.channel.parent))


async def kicked(table, when):
    await ends_with_no_winner(table, when, lambda: table.world.kick_bot(table.channel.guild))
    assert not table.requests(status=403)
    table.world.invite_bot(table.channel.guild)
    await table.say("start")
    await table.sees("Deal")


async def thread_archived(table, when):
    table.move_to_thread()
    await table.deal(reveal_seconds=2)
    await table.move()
    await when(table, lambda: table.world.update_thread(table.channel, archived=True))
    await until(lambda: len(table.boards) == 1 and "❌" not in table.board.text)
    await table.move()


async def thread_locked(table, when):
    table.move_to_thread()
    await table.deal()
    await when(table, lambda: table.world.update_thread(table.channel, locked=True, archived=True))
    await table.is_told("this thread is locked")
    table.world.update_thread(table.channel, locked=False)
    await table.move()
    assert len(table.requests(status=403)) <= 2


async def lobby_deleted(table, when):
    await table.open()
    await when(table, lambda: table.world.delete_message(table.board))
    assert "Bo" in (await table.sees("Deal")).text


SCENARIOS = (
    board_deleted,
    partial(board_deleted, in_bulk=True),
    lobby_deleted,
    channel_deleted,
    thread_deleted,
    parent_deleted,
    kicked,
    thread_archived,
    thread_locked,
)


async def test_during_play(server, bot):
    await together(server, bot, *(partial(each, when=at_once) for each in SCENARIOS))


async def test_while_the_bot_is_stopped(server, bot):
    await together(server, bot, *(partial(each, when=while_stopped) for each in SCENARIOS))
