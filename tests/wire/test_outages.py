"""Nobody loses a turn while they cannot see the board or cannot be heard."""

import pytest

from tests.wire.sitting import SKIPPED_TURN, together, until

pytestmark = pytest.mark.skips_time


async def spared(table, begin, end):
    await table.deal(turn_seconds=SKIPPED_TURN)
    begin()
    await table.skip()
    assert not table.time_outs
    end()
    await table.move()
    assert not table.time_outs


async def channel_hidden(table):
    deny, channel = table.world.deny, table.channel
    await spared(table, lambda: deny(channel, "view_channel"), lambda: deny(channel))


async def thread_locked(table):
    table.move_to_thread()
    update, thread = table.world.update_thread, table.channel
    await spared(table, lambda: update(thread, locked=True), lambda: update(thread, locked=False))


async def server_unavailable(table):
    world, guild = table.world, table.channel.guild
    await spared(table, lambda: world.begin_outage(guild), lambda: world.end_outage(guild))


async def edits_failing(table):
    await table.deal(turn_seconds=SKIPPED_TURN)
    outage = table.faults.fail(status=503, channel=table.channel, times=None)
    labels = table.type_move()
    await until(lambda: outage.hits)
    await table.skip()
    outage.cancel()
    await table.shows(labels)
    assert not table.time_outs
    assert outage.hits < 10


async def slow_upload(table):
    await table.deal(turn_seconds=SKIPPED_TURN)
    upload = table.faults.hold("edit", channel=table.channel)
    labels = table.type_move()
    await upload.reached(60)
    await table.skip()
    upload.release()
    await table.shows(labels)
    await table.move()
    assert not table.time_outs


async def player_left_the_server(table):
    """The bot is not told, so to it they are only silent. This also shows that clocks do run."""
    await table.deal(turn_seconds=SKIPPED_TURN)
    absent = table.game.mover
    await table.skip()
    await until(lambda: "ran out of time" in table.board.text)
    assert table.game.mover != absent
    await table.move()


async def test_only_a_player_who_could_have_moved_times_out(server, bot):
    await together(
        server,
        bot,
        channel_hidden,
        thread_locked,
        server_unavailable,
        edits_failing,
        slow_upload,
        player_left_the_server,
    )
    assert (server.gateway.identifies, server.gateway.resumes) == (1, 0)


async def test_a_move_typed_as_the_gateway_drops_counts_once(table):
    gateway, moves = table.server.gateway, []
    await table.deal()
    for drop in (gateway.drop, lambda: gateway.drop(code=4000), gateway.ask_to_reconnect):
        drop()
        moves.append(await table.move())
        await until(lambda: gateway.resumes == len(moves))
    assert table.flips == moves
    assert gateway.identifies == 1


async def test_a_lost_session_costs_no_turn(table):
    gateway = table.server.gateway
    await table.deal(turn_seconds=SKIPPED_TURN)
    await table.skip(SKIPPED_TURN / 2)
    await table.pinged()
    gateway.drop(resume=False)
    table.type_move()  # never delivered
    await table.skip(SKIPPED_TURN / 2 + 1)
    await until(lambda: gateway.identifies == 2)
    await table.skip(SKIPPED_TURN / 2)  # the turn has begun again
    labels = await table.move()
    assert (table.flips, table.time_outs) == ([labels], 0)


async def test_a_move_typed_into_a_silent_gateway_beats_the_time_out(table):
    await table.deal(turn_seconds=SKIPPED_TURN)
    await table.skip(SKIPPED_TURN / 2)
    await table.pinged()
    table.server.gateway.go_silent()
    labels = table.type_move()
    await table.skip(SKIPPED_TURN / 2 + 1)
    await table.shows(labels)
    assert (table.flips, table.time_outs) == ([labels], 0)
    assert table.server.gateway.resumes == 1


@pytest.mark.crashes  # discord.py logs each connection that is refused
async def test_the_board_catches_up_after_all_of_discord_was_down(table):
    await table.deal()
    upload = table.faults.hold("edit")
    labels = table.type_move()
    await upload.reached(60)
    table.server.go_down()
    upload.drop()
    await until(lambda: "Attempting a reconnect" in table.bot.output)
    await table.server.come_up()
    await table.shows(labels)
    await until(lambda: table.server.gateway.shards)
    following = await table.move()
    assert table.flips == [labels, following]
