import discord
import pytest

from tests.loopback import until
from tests.loopback.checks import PICTURE, picture, refusal


async def test_a_board_is_sent_edited_and_deleted_with_echoes(server, bot, channel, room):
    view = discord.ui.View().add_item(discord.ui.Button(label="Flip", custom_id="flip"))
    sent = await room.send("Änn to move", file=picture(), view=view)
    board = channel.message_with("Flip")
    assert (board.content, board.attachments[0].data) == ("Änn to move", PICTURE)

    await sent.edit(attachments=[picture("Face up: B7.")])
    assert [file.description for file in board.attachments] == ["Face up: B7."]
    await sent.edit(content="Bob to move")
    assert (len(board.attachments), board.labels, board.edits) == (1, ["Flip"], 2)

    await sent.delete()
    assert channel.messages == []
    assert await refusal(sent.edit(content="x")) == (404, 10008)
    await until(lambda: "raw_message_delete" in bot.events)
    assert (bot.events.count("message"), bot.events.count("raw_message_edit")) == (1, 2)
    shown = server.log.find("send", "edit", channel=channel, applied=True)
    assert [request.body.get("content") for request in shown] == [
        "Änn to move",
        None,
        "Bob to move",
    ]


async def test_limits_on_a_message(channel, room):
    sent = await room.send("x" * 2000, file=picture("x" * 1024))
    assert await refusal(room.send("x" * 2001)) == (400, 50035)
    assert await refusal(room.send("")) == (400, 50006)
    assert await refusal(room.send("x", nonce="n" * 26)) == (400, 50035)
    assert await refusal(sent.edit(content="y", attachments=[picture("x" * 1025)])) == (400, 50035)
    assert [message.content for message in channel.messages] == ["x" * 2000]


async def test_a_nonce_stops_a_second_post_until_it_expires(server, channel, room):
    first = await room.send("one", nonce="n")
    assert (await room.send("two", nonce="n")).id == first.id
    server.world.nonce_seconds = 0
    await room.send("three", nonce="n")
    assert [message.content for message in channel.messages] == ["one", "three"]


async def test_allowed_mentions_decide_who_is_pinged(channel, room, ann):
    await room.send(ann.mention)
    await room.send(ann.mention, allowed_mentions=discord.AllowedMentions.none())
    await room.send(ann.mention, allowed_mentions=discord.AllowedMentions(users=[ann]))
    assert [message.pings for message in channel.messages] == [[ann.user], [], [ann.user]]


async def test_history_pages_both_ways_and_bulk_delete_tidies(bot, channel, room, ann):
    typed = [ann.type(channel, str(number)) for number in range(120)]
    ids = [message.id for message in typed]
    assert [m.id async for m in room.history(limit=None)] == ids[::-1]
    assert [m.id async for m in room.history(limit=None, after=typed[4])] == ids[5:]
    assert (await room.fetch_message(ids[7])).content == "7"
    await room.delete_messages(typed[:100])
    assert channel.messages == typed[100:]
    await until(lambda: "raw_bulk_message_delete" in bot.events)


async def test_each_missing_permission_has_its_error(server, channel, room, ann):
    move = room.get_partial_message(ann.type(channel, "b7").id)
    board = await room.send("board")
    for permission, call, error in [
        ("view_channel", lambda: board.edit(content="x"), (403, 50001)),
        ("send_messages", lambda: room.send("x"), (403, 50013)),
        ("attach_files", lambda: board.edit(attachments=[picture()]), (403, 50013)),
        ("embed_links", lambda: room.send(embed=discord.Embed(title="x")), (403, 50013)),
        ("read_message_history", lambda: move.reply("x"), (400, 160002)),
        ("create_public_threads", lambda: board.create_thread(name="x"), (403, 50013)),
        ("manage_messages", move.delete, (403, 50013)),
    ]:
        server.world.deny(channel, permission)
        assert await refusal(call()) == error, permission
        server.world.deny(channel)
        await call()
    server.world.deny(channel, "attach_files")
    await until(lambda: not room.permissions_for(room.guild.me).attach_files)


async def test_a_thread_is_archived_locked_and_deleted(server, bot, channel, room):
    made = await room.create_thread(name="Table", type=discord.ChannelType.public_thread)
    (thread,) = channel.threads
    server.world.deny(channel, "send_messages")
    board = await made.send("board")

    server.world.update_thread(thread, archived=True)
    assert await refusal(board.edit(content="x")) == (400, 50083)
    await made.send("reopens it")
    await board.edit(content="x")

    server.world.update_thread(thread, locked=True)
    assert await refusal(made.send("x")) == (403, 160005)
    server.world.set_bot_role(channel.guild, "manage_threads", "send_messages_in_threads")
    await made.send("as a moderator")

    server.world.delete_channel(thread)
    assert await refusal(made.send("x")) == (404, 10003)
    await until(lambda: "raw_thread_delete" in bot.events)
    server.world.delete_channel(channel)
    await until(lambda: "guild_channel_delete" in bot.events)


@pytest.mark.parametrize("server", [{"retain": False}], indirect=True)
async def test_a_lean_server_keeps_the_board_but_no_bytes(server, channel, room, ann):
    shown = server.log.expect("send", "edit", channel=channel)
    await room.send("board", file=picture())
    request = await shown
    assert request.at <= request.received_at <= request.applied_at <= request.answered_at
    assert (request.body, request.uploads) == ({}, {})
    for _ in range(300):
        ann.type(channel, "chat")
    assert len(channel.messages) == 100
    (file,) = channel.bot_messages[0].attachments
    assert (file.size, file.data) == (len(PICTURE), None)
