"""Each permission is taken away, before play or during it, and given back."""

import asyncio
from functools import partial

from tests.wire.sitting import together, until

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
}
OPTIONAL = ("attach_files", "manage_messages", "read_message_history", "create_public_threads")

# Failed boards are tried again after 0.5 s and 1.5 s, so a loop would show within this.
WATCH_SECONDS = 2


async def refused_at_the_start(table, permission, name, **options):
    table.world.deny(table.channel, permission)
    assert name in await table.say("start", **options)
    assert not table.is_open
    table.world.deny(table.channel)
    await table.say("start", **options)
    await until(lambda: (table.channel.threads or [table.channel])[0].message_with("Deal"))
    assert not table.requests(status=403)


async def played_without(table, permission):
    table.world.deny(table.channel, permission)
    await table.deal()
    await table.play_to_last_pair()
    assert bool(table.board.attachments) == (permission != "attach_files")
    table.type_move(matching=True)
    await until(lambda: not table.is_open)
    assert [message.labels[0] for message in table.channel.bot_messages] == ["Rematch"]
    typed = [message for message in table.channel.messages if not message.author.bot]
    assert bool(typed) == (permission == "manage_messages")
    assert not table.requests(status=403)


async def test_before_play(server, bot):
    in_new_thread = {
        "create_public_threads": "Create Public Threads",
        "send_messages_in_threads": "Send Messages in Threads",
    }
    here = {key: name for key, name in NEEDED.items() if key not in in_new_thread}
    await together(
        server,
        bot,
        *(partial(refused_at_the_start, permission=p, name=n) for p, n in here.items()),
        *(
            partial(refused_at_the_start, permission=p, name=n, thread=True)
            for p, n in in_new_thread.items()
        ),
        *(partial(played_without, permission=permission) for permission in OPTIONAL),
    )


async def board_out_of_reach(table, permission, announce):
    if permission == "send_messages_in_threads":
        table.move_to_thread()
    await table.deal()
    table.world.deny(table.channel, permission, announce=announce)
    table.world.delete_message(table.board)
    await table.say("flip", table.people[table.game.mover], cards="a1")
    await asyncio.sleep(WATCH_SECONDS)
    await table.is_told(NEEDED[permission])
    assert not table.boards
    assert len(table.requests(status=403)) <= (0 if announce else 4)
    table.world.deny(table.channel)
    await table.shows(["A1"])


async def play_goes_on(table, permission, announce):
    await table.deal()
    table.world.deny(table.channel, permission, announce=announce)
    table.bury()
    for _ in range(8):
        await table.move()
    await asyncio.sleep(WATCH_SECONDS)
    assert len(table.requests(status=403)) <= (0 if announce else 4)
    if permission == "attach_files":
        assert "Attach Files" in table.board.text
        assert not table.board.attachments
    table.world.deny(table.channel)
    await until(lambda: table.board.attachments)


async def test_during_play_whether_or_not_the_bot_is_told(server, bot):
    scenarios = [
        *(partial(board_out_of_reach, permission=each) for each in NEEDED),
        *(partial(play_goes_on, permission=each) for each in (*OPTIONAL, "send_messages")),
    ]
    told = (partial(each, announce=announce) for each in scenarios for announce in (True, False))
    await together(server, bot, *told)
