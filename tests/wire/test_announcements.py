"""A season that ended while the bot was offline is announced once, wherever a kill falls."""

from datetime import UTC, datetime

import pytest

from bot.game.seats import Person
from bot.standings.store import seasons
from bot.store.database import Database
from bot.store.servers import ServerSettings, save_settings
from tests.standings.records import BO, beat
from tests.wire import stored
from tests.wire.sitting import PATIENCE_SECONDS, until

LONG_AGO = datetime(2024, 4, 15, tzinfo=UTC).timestamp()


async def season_to_announce(server, bot):
    guild = server.world.add_guild()
    channel = server.world.add_channel(guild)
    db = await Database.open(bot.database)
    async with db.transaction() as tx:
        settings = ServerSettings(seasons="monthly", announcements=channel.id)
        await save_settings(tx, guild.id, settings)
    ada = Person(server.world.add_user("Ada").id, "Ada")  # a champion must be a member
    await beat(db, ada, BO, guild=guild.id, now=LONG_AGO)
    await db.close()
    return channel


@pytest.mark.parametrize("after", [False, True], ids=["before the post", "after the post"])
async def test_a_kill_neither_loses_nor_repeats_it(server, stopped_bot, after):
    bot, channel = stopped_bot, await season_to_announce(server, stopped_bot)
    held = server.faults.hold("send", channel=channel, after=after)
    await bot.start()
    await held.reached(PATIENCE_SECONDS)
    await bot.kill()
    server.faults.clear()
    await bot.start()
    left = [(seasons.END_MONTH,)]
    await until(lambda: stored.rows(bot.database, "SELECT kind FROM jobs") == left)

    [message] = channel.bot_messages
    assert [user.name for user in message.pings] == ["Ada"]
    # Discord forgets a nonce in minutes, so the bot must find the message and not send it again.
    assert len(server.log.find("send", channel=channel)) == (1 if after else 2)


async def test_a_nonce_whose_message_was_deleted_is_not_repeated(server, stopped_bot):
    channel = await season_to_announce(server, stopped_bot)
    held = server.faults.hold("send", channel=channel, after=True)
    await stopped_bot.start()
    await held.reached(PATIENCE_SECONDS)
    await stopped_bot.kill()
    server.faults.clear()
    server.world.delete_message(channel.bot_messages[0])
    await stopped_bot.start()
    await until(lambda: channel.bot_messages)
    assert [request.code for request in server.log.find("send", status=404)] == [10008]
