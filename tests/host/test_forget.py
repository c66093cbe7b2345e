"""`pelman forget USER_ID`."""

from bot.store.database import Database
from tests.standings.records import ADA, BO, GUILD, beat, dump


async def test_it_deletes_one_person_in_every_server_while_the_bot_runs(bot, pelman):
    status, output = await pelman("forget", "100")
    assert status == 1 and "There is no database" in output

    await bot.start()
    db = await Database.open(bot.database)
    try:
        for guild in (GUILD, GUILD + 1):
            await beat(db, ADA, BO, guild=guild)
        before = await dump(db)
        status, output = await pelman("forget", str(ADA.id), DISCORD_TOKEN=None)
        after = await dump(db)
    finally:
        await db.close()
    assert status == 0 and "in 2 servers" in output
    assert after["totals"] == [row for row in before["totals"] if row[1] == BO.id]
    assert [row[1] for row in after["members"]] == [BO.id, BO.id]
    assert ADA.id not in [row[2] for row in after["seats"]]
    assert "Nothing is stored" in (await pelman("forget", str(ADA.id)))[1]
