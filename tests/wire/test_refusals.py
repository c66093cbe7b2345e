"""When Discord refuses a message, players learn why, and the channel is not held."""

import asyncio
import sys
import time
from functools import partial

import pytest

from bot.store.database import Database
from tests.loopback import BotProcess
from tests.loopback.model import LOADING, bits
from tests.wire import stored
from tests.wire.sitting import DELETES, PATIENCE_SECONDS, Sitting, together, until

CAUSES = {50001: "mention me", 50013: "Ask an admin", 200000: "AutoMod", 50035: "error 50035"}
FIRST_BUTTON = {"start": "Deal", "race": "Play", "tournament": "Begin"}


def admin(table):
    table.people[0].user.permissions |= bits("manage_messages", "manage_guild")
    return table.people[0]


async def told(interaction, text):
    return await until(lambda: next((m for m in interaction.messages if text in m.text), None))


def nothing_is_open(table):
    sql = (
        "SELECT guild_id FROM tables UNION SELECT guild_id FROM tournaments WHERE finish IS NULL"
        " UNION SELECT guild_id FROM live_races JOIN races ON races.id = race_id"
    )
    return (table.channel.guild.id,) not in stored.rows(table.bot.database, sql)


async def first_message_refused(table, command, code, slow=False):
    if slow:  # the answer is then sent before the refusal is known
        held = table.faults.hold("send", channel=table.channel)
    refusal = table.faults.fail("send", code=code, channel=table.channel, times=None)
    asked = admin(table).slash(table.channel, f"pelman {command}")
    if slow:
        await asked.answered(PATIENCE_SECONDS)
        held.drop()
    assert (await told(asked, CAUSES[code])).ephemeral
    await until(lambda: nothing_is_open(table))
    assert refusal.hits <= 2
    refusal.cancel()
    await table.say(command)
    await table.sees(FIRST_BUTTON[command])
    assert len(table.boards) == 1


async def without_the_bot(table, command):
    table.world.kick_bot(table.channel.guild)
    admin(table)
    assert "not my bot user" in await table.say(command)
    assert nothing_is_open(table)
    assert not table.requests("send")


async def test_a_first_message_that_is_refused(server, bot):
    scenarios = [
        partial(first_message_refused, command=command, code=code, slow=slow)
        for command in FIRST_BUTTON
        for code, slow in [*((code, False) for code in CAUSES), (50001, True)]
    ]
    scenarios += [partial(without_the_bot, command=command) for command in FIRST_BUTTON]
    await together(server, bot, *scenarios)


async def no_access_in_mid_game(table):
    await table.deal()
    refusal = table.faults.fail("send", "edit", code=50001, channel=table.channel, times=None)
    labels = table.type_move()
    await until(lambda: refusal.hits)
    await asyncio.sleep(0.5)
    await told(table.people[0].slash(table.channel, "pelman board"), CAUSES[50001])
    refusal.cancel()
    await table.say("board")
    await table.shows(labels)


async def no_access_to_the_old_board(table):
    await table.deal()
    table.faults.fail(*DELETES, code=50001, channel=table.channel, times=2)
    table.bury()
    await table.move()


async def edits_rejected(table):
    await table.deal()
    old = table.board
    table.faults.fail("edit", status=400, channel=table.channel, times=None)
    await table.move()
    assert old.deleted


async def new_messages_rejected(table):
    await table.deal()
    refusal = table.faults.fail("send", code=200000, channel=table.channel, times=None)
    table.bury()
    for _ in range(3):
        await table.move()
    assert refusal.hits == 1


async def nonce_of_a_deleted_message(table):
    await table.deal()
    lost = table.faults.hold("send", channel=table.channel, after=True)
    table.bury()
    labels = table.type_move()
    await lost.reached(PATIENCE_SECONDS)
    table.world.delete_message(table.board)
    lost.drop()
    await table.shows(labels)
    assert [request.code for request in table.requests("send", status=404)] == [10008]


async def too_many_edits_through_a_token(table):
    await table.deal(board="buttons", pack="pictures")
    old, faults = table.board, table.faults
    faults.fail("edit", code=30046, where=lambda r: str(old.id) in r.path, times=None)
    faults.fail("callback", code=30046, channel=table.channel, where=lambda r: r.body["type"] == 7)
    faults.fail("edit_reply", code=30046, channel=table.channel, times=None)
    await table.people[table.game.mover].click(old, "A1").answered(PATIENCE_SECONDS)
    await table.shows(["A1"])
    assert old.deleted


async def too_many_edits_to_a_private_board(table):
    ann = table.people[0]
    old = (await ann.slash(table.channel, "pelman daily").answered(PATIENCE_SECONDS)).reply
    table.faults.fail(
        "callback", code=30046, channel=table.channel, where=lambda r: r.body["type"] == 7
    )
    table.faults.fail("edit_reply", code=30046, channel=table.channel)
    tap = ann.click(old, "A1")
    new = await until(lambda: tap.messages and tap.messages[-1])
    assert new.ephemeral
    assert "A2" in new.labels
    assert "A1" not in new.labels


async def two_factor_required(table):
    def of_moves(request):
        message = table.channel.by_id.get(int(request.params.get("message", 0)))
        return request.route == "bulk_delete" or (message and not message.author.bot)

    refusals = []
    for _ in range(2):
        table.channel = table.world.add_channel(table.channel.guild)
        match = {"channel": table.channel, "where": of_moves, "times": None}
        refusals.append(table.faults.fail(*DELETES, code=60003, **match))
        await table.deal()
        await table.finish()
        assert [message.labels[0] for message in table.channel.bot_messages] == ["Rematch"]
    assert [refusal.hits for refusal in refusals] == [1, 0]
    assert "two-factor authentication" in table.bot.output


async def uploads_limited(table):
    for _ in range(3):  # so that the stats have a chart
        table.channel = table.world.add_channel(table.channel.guild)
        await table.deal()
        await table.finish()
    table.faults.fail(code=400001, channel=table.channel, where=lambda r: r.uploads, times=None)
    ann = admin(table)
    for ask in (
        lambda: ann.click(table.board, "Replay"),
        lambda: ann.slash(table.channel, "pelman-admin export"),
        lambda: ann.slash(table.channel, "pelman stats"),
    ):
        await told(asked := ask(), "Discord limits uploads")
        assert len(asked.messages) == 1
    assert "Ann" in asked.reply.text
    assert not asked.reply.ephemeral


async def test_refusals_during_play(server, bot):
    await together(
        server,
        bot,
        no_access_in_mid_game,
        no_access_to_the_old_board,
        edits_rejected,
        new_messages_rejected,
        nonce_of_a_deleted_message,
        too_many_edits_through_a_token,
        too_many_edits_to_a_private_board,
        two_factor_required,
        uploads_limited,
    )


async def stalled_edit(table):
    await table.deal()
    stalled = table.faults.hold("edit", channel=table.channel)
    await table.move()
    labels = await table.move()
    stalled.release()  # it takes effect at last, and must not bring the old cards back
    await until(lambda: all(request.answered_at for request in table.requests("edit")))
    await table.shows(labels)


async def stalled_post(table):
    await table.deal()
    table.faults.hold("send", channel=table.channel, after=True)
    table.bury()
    await table.move()


async def stalled_token(table):
    await table.deal()
    table.faults.hold("callback", "edit_reply", channel=table.channel)
    mover = table.people[table.game.mover]
    mover.click(table.board, "A")
    mover.click(table.board, "1")
    await table.shows(["A1"])


async def test_a_stalled_request_is_given_up_within_seconds(server, bot):
    await together(server, bot, stalled_edit, stalled_post, stalled_token)


async def test_nothing_is_sent_while_cloudflare_blocks_the_bot(server, bot):
    blocked, other = Sitting(server, bot), Sitting(server, bot)
    await asyncio.gather(blocked.deal(), other.deal())
    server.faults.block("edit", retry_after=4)
    labels = blocked.type_move()
    await until(lambda: "Cloudflare" in bot.output)
    began = time.monotonic()
    other.people[0].slash(other.channel, "pelman rules")
    await other.move()
    await blocked.shows(labels)
    [refused] = server.log.find(status=429)
    assert min(request.at for request in server.log.find(since=began)) >= refused.at + 4


# The bot normally gives up on a locked database at the moment at which it defers an answer.
WAITS_FOR_LOCKS = (
    sys.executable,
    "-c",
    "from bot import cli; from bot.store import database;"
    " database._WAIT_SECONDS += 60; cli.app(['run'])",
)


@pytest.fixture
async def waiting_bot(server, tmp_path):
    async with BotProcess(server, tmp_path, command=WAITS_FOR_LOCKS) as bot:
        await bot.start()
        yield bot
    assert "Traceback" not in bot.output, bot.output


async def test_a_slow_public_answer_stays_public(server, waiting_bot):
    table = Sitting(server, waiting_bot)
    await table.deal()
    await table.finish()
    ann, other_channel = admin(table), server.world.add_channel(table.channel.guild)
    table.people[1].user.name = "Bob"
    locker = await Database.open(waiting_bot.database)
    slow = server.faults.hold("create_thread")
    async with locker.transaction():  # saving the new name has to wait for this
        public = {
            "invites you": ann.slash(
                table.channel, "pelman start", thread=True, opponent=table.people[1]
            ),
            "###": table.people[1].slash(other_channel, "pelman leaderboard"),
        }
        await until(lambda: all(asked.callback for asked in public.values()))
    await locker.close()
    slow.release()
    for text, asked in public.items():
        assert not (await told(asked, text)).ephemeral
        assert not any(message.flags & LOADING for message in asked.messages)
    await until(lambda: public["invites you"].original.deleted)  # an edit would notify nobody
    assert public["invites you"].reply.pings == [table.people[1].user]
