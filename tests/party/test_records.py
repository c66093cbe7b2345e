"""The export, removal, seasons and the deletion of a server's data."""

import sqlite3
from contextlib import closing

import pytest

from bot.records import retention
from bot.store.copies import change, keep_servers
from tests.club import text_of
from tests.party.guests import Guests


@pytest.fixture
async def party(club):
    party = await Guests(club).start(rounds=1)
    await party.answer([club.bo, club.ada, club.cy], [club.mod])
    return party


async def admin(club, command, **options):
    return await club.mod.slash(club.channel, f"pelman-admin {command}", **options)


async def test_the_export_has_each_players_line(club, party):
    await club.say(club.mod, "stop")
    answer = await admin(club, "export")
    files = (each for m in (answer.response, *answer.followups) for each in m.message.attachments)
    [sheet] = [each for each in files if each.filename == "pelman-parties.csv"]
    _, first, *others = club.env.backend.cdn.get(sheet.url).decode("utf-8-sig").splitlines()
    assert first.startswith("Bo,")
    assert ",stopped,pictures,1,1,2," in first
    assert len(others) == 3


async def test_nobody_is_removed_in_the_middle_of_a_party(club, party):
    assert "playing a party" in text_of(await admin(club, "remove", player=club.bo))


async def test_a_season_can_be_decided_by_parties(club, party):
    await admin(club, "settings", champion_by="party")
    await party.play_out([club.bo, club.ada, club.cy])
    question = text_of(await admin(club, "season"))
    assert "🥇 **Bo** · 1 win · 14 points" in question


async def test_a_servers_parties_are_deleted_with_its_data(club, party):
    await admin(club, "settings", party_time="fri 8pm")
    await club.say(club.mod, "stop")
    db = club.env.bot.services.db
    await retention.note_removal(db, club.guild.id, 0)
    await retention.purge(db, club.guild.id)
    for table in ("parties", "party_players", "party_schedules", "scores", "acts"):
        assert not club.sql(f"SELECT 1 FROM {table}")


@pytest.mark.parametrize("kept", [True, False])
async def test_a_split_by_shard_takes_a_running_party_with_its_server(club, party, tmp_path, kept):
    await club.env.bot.services.db.copy_to(copy := tmp_path / "copy.db")
    change(copy, lambda file: keep_servers(file, lambda guild_id: kept))
    with closing(sqlite3.connect(copy)) as file:
        for table in ("parties", "live_parties", "party_players", "messages"):
            assert bool(file.execute(f"SELECT 1 FROM {table}").fetchall()) is kept
