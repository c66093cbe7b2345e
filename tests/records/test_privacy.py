"""Forgetting a player, and a server."""

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.game.seats import Person
from bot.records import forgetting, retention
from tests.club import text_of
from tests.records.deleting import forget
from tests.standings.history import ask, press, won
from tests.standings.records import ADA, BO, GUILD, NOW, beat, dump
from tests.standings.seasons import close_season

DAY = 24 * 60 * 60


async def everything(club):
    return await dump(club.env.bot.services.db)


async def test_forgetting_leaves_no_trace_and_nobody_elses_figures_change(club, monkeypatch):
    monkeypatch.setattr(forgetting, "_AT_ONCE", 1)
    await won(club, club.ada, club.bo, club.cy)
    await won(club, club.bo, club.ada)
    await won(club, club.ada, club.cy)
    await close_season(club)
    record = await club.say(club.cy, "stats", player=club.bo)

    offer = await ask(club, club.ada, "pelman forget")
    before = await everything(club)
    assert offer.ephemeral and "practice and word-list progress" in offer.content
    assert "Nothing was deleted" in text_of(await press(club.ada, offer, "Keep"))
    assert await everything(club) == before

    assert "has been deleted" in await forget(club, club.ada)
    after = await everything(club)
    assert str(club.ada.id) not in str(after) and "Ada" not in str(after)
    assert after["results"] == before["results"]
    assert after["totals"] == [row for row in before["totals"] if club.ada.id not in row]
    assert await club.say(club.cy, "stats", player=club.bo) == record
    assert "no record" in await club.say(club.ada, "stats")


async def test_forgetting_is_for_one_server(db):
    await beat(db, ADA, BO, guild=GUILD + 1)
    before = await dump(db)
    await forgetting.forget(db, GUILD, ADA.id)
    assert await dump(db) == before


async def test_it_is_refused_while_seated_even_after_it_was_offered(club):
    await won(club, club.ada, club.bo)
    offer = await ask(club, club.ada, "pelman forget")
    await club.lobby()
    assert "You are seated" in await club.say(club.ada, "forget")
    assert "You are seated" in text_of(await press(club.ada, offer, "Delete"))
    assert "8 points" in await club.say(club.ada, "stats")


async def test_someone_forgotten_in_the_middle_of_a_game_does_not_come_back_at_its_end(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    for _ in range(9):
        await club.miss()
    await club.say(club.cy, "leave")
    await forget(club, club.cy)
    await club.play_out()
    assert "Cy" not in club.board().content and "wins!" in club.board().content
    assert str(club.cy.id) not in str(await everything(club))


async def test_what_people_write_is_never_stored(club):
    await club.deal(pack="mini", mode="show")
    await club.mover().send(club.channel, "a1 is my aardvark")
    await club.match()
    await club.say(club.mover(), "solve", answer="an aardvark")
    stored = str(await everything(club))
    assert '"solve"' in stored and "aardvark" not in stored


async def days_pass(club, days):
    await club.restart(downtime=days * DAY)


def servers_in(tables):
    return {row[0] for row in tables["members"]}


@pytest.mark.parametrize("offline", [False, True])
async def test_a_servers_data_goes_thirty_days_after_removal(club, offline):
    await won(club, club.cy, club.mod, guild=club.env.create_guild().id)
    others = await everything(club)
    await club.deal(pack="mini", mode="show")
    await club.play_out(misses=6)
    await close_season(club)
    await ask(club, club.mod, "pelman-admin settings", tidy=False)
    await club.lobby()

    if offline:
        await club.env.bot.close()
    club.env.backend.remove_guild(club.guild.id)
    await (club.restart() if offline else club.env.settle())
    await days_pass(club, 29.95)
    assert club.guild.id in servers_in(await everything(club))
    await club.wait(2 * 60 * 60)
    assert await everything(club) == others


@pytest.mark.parametrize("offline", [False, True])
async def test_coming_back_keeps_the_data(club, offline):
    await won(club, club.ada, club.bo)
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()
    assert len(club.sql("SELECT * FROM removals")) == 1
    if offline:
        await days_pass(club, 31)
    else:
        joined = dict(guild_create_payload(backend, backend.guilds[club.guild.id]))
        del joined["unavailable"]  # Discord sends that only for a server that the bot was in
        backend.emit("GUILD_CREATE", joined)
        await club.env.settle()
    assert "8 points" in await club.say(club.ada, "stats")
    assert club.sql("SELECT * FROM removals") == []


async def test_an_outage_is_not_a_removal(club):
    await won(club, club.ada, club.bo)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(2 * 60 * 60)
    assert club.env.bot.get_guild(club.guild.id).unavailable
    assert club.sql("SELECT * FROM removals") == []


async def test_another_processs_server_is_not_taken_for_removed(club):
    mine, theirs = 2 << 22, 1 << 22
    for guild in (mine, theirs):
        await won(club, Person(1, "A"), Person(2, "B"), guild=guild)
    bot = club.env.bot
    bot.settings = bot.settings.model_copy(update={"shard_count": 2, "shard_ids": [0]})
    await club.wait(60 * 60 + 1)
    assert club.sql("SELECT guild_id FROM removals") == [(mine,)]


async def test_a_purge_covers_every_table_and_needs_a_removal(db):
    await beat(db, ADA, BO)
    before = await dump(db)
    await retention.purge(db, GUILD)
    assert await dump(db) == before
    await retention.note_removal(db, GUILD, NOW)
    await retention.purge(db, GUILD)
    assert not any((await dump(db)).values())

    by_server = await db.read(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = 'guild_id'"
    )
    assert {name for (name,) in by_server} == set(retention._TABLES)


async def test_every_table_with_a_server_can_be_searched_by_it(db):
    """The hourly search for stored servers would otherwise read the table once for each server."""
    indexed = await db.read(
        "SELECT t.name FROM sqlite_master t, pragma_index_list(t.name) i,"
        " pragma_index_info(i.name) c WHERE c.seqno = 0 AND c.name = 'guild_id' AND NOT i.partial"
        " UNION SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE c.pk = 1 AND c.name = 'guild_id'"
    )
    assert set(retention._TABLES) - {name for (name,) in indexed} == set()
