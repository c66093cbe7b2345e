"""Tournaments on the leaderboard, in stats and the export, and in forgetting."""

import pytest

from bot.records.forgetting import servers_of
from bot.tournaments.store.records import export_rows
from tests.records.deleting import forget, is_stored
from tests.records.test_export import rows_of
from tests.standings.history import ask, press
from tests.standings.seasons import close_season, settings
from tests.tournaments.night import EDIT, PAUSE


async def two_rounds(night):
    await night.begin(4, rounds=2)
    await night.play_round()
    await night.club.wait(PAUSE)
    await night.play_round()


async def test_scores_add_up_in_every_period_and_crown_a_champion(club, night):
    await settings(club, champion_by="tournaments")
    await two_rounds(night)
    for period in ("all", "month", "season"):
        board = await club.say(club.mod, "leaderboard", by="tournaments", period=period)
        assert "🥇 **P001** · 2 points" in board
        assert "**P004** · 0.67 points" in board
    stats = await club.say(night.players[0], "stats")
    assert "**2 points** in 2 tournament rounds" in stats
    assert "Tournament podiums: 🥇 1" in stats
    await close_season(club)
    assert "Champion" in await club.say(night.players[0], "stats")


async def test_the_export_has_a_row_for_each_player_in_each_round(club, night):
    await two_rounds(night)
    result = await club.mod.slash(club.channel, "pelman-admin export")
    files = {m.attachments[0].filename: m for m in result.followups if m.attachments}
    rows = rows_of(club, files["pelman-tournaments.csv"])
    assert len(rows) == 8
    wanted = ("user_id", "round", "score", "final_place", "finish")
    assert [[row[key] for key in wanted] for row in rows if row["name"] == "P001"] == [
        [f"'{night.players[0].id}", number, "1.0", "1", "played_out"] for number in "12"
    ]


async def test_forgetting_leaves_no_trace_and_changes_nobody_elses_score(club, night):
    await two_rounds(night)
    before = await night.standings()
    assert await is_stored(club, night.players[0])
    await forget(club, night.players[0])
    assert not await is_stored(club, night.players[0])
    assert not await is_stored(club, club.mod)
    before["Former player"] = before.pop("P001")
    assert await night.standings() == before


async def test_someone_who_is_forgotten_leaves_the_sign_up(club, night):
    await night.sign_up(5)
    await forget(club, night.players[0])
    await club.wait(EDIT)
    assert "**4 players:** P005, P004, P003, P002\n" in night.text
    assert not await is_stored(club, night.players[0])


async def test_the_host_can_forget_an_organiser_who_never_played(club, night):
    await night.sign_up()
    assert await servers_of(club.env.bot.services.db, club.mod.id) == [club.guild.id]
    await forget(club, club.mod)
    assert not await is_stored(club, club.mod)


async def test_someone_forgotten_while_their_table_waits_for_a_thread_forfeits(club, night):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await night.begin(4, rounds=1)
    await forget(club, night.players[0])
    await club.wait(10)
    [thread] = night.playing()
    await night.play_table(thread, night.players[1])
    assert await night.standings() == {"P002": 1, "P003": 0.5, "P004": 0.5}
    assert not await is_stored(club, night.players[0])


async def test_someone_whom_an_admin_removes_cannot_win(club, night):
    await night.begin(4, rounds=2)
    await night.play_round()
    cheat = night.players[0]
    await press(club.mod, await ask(club, club.mod, "pelman-admin remove", player=cheat), "Delete")
    await club.wait(PAUSE)
    await night.play_round()
    assert f"🥇 {night.players[1].mention}" in night.text
    assert not await is_stored(club, cheat)


@pytest.mark.parametrize("begun", [False, True])
async def test_a_server_that_removed_the_bot_is_deleted_after_30_days(club, night, begun):
    await (night.begin() if begun else night.sign_up())
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(EDIT)
    await club.restart(downtime=31 * 24 * 60 * 60)
    await club.wait(60)
    for table in ("s", "_players", "_tables", "_seats", "_threads"):
        assert club.sql(f"SELECT * FROM tournament{table}") == []


async def test_forgetting_does_not_undo_a_removal_and_leaves_no_number_behind(club, night):
    await night.begin(5, rounds=2)
    await night.play_round()
    cheat = night.players[0]
    await night.remove(cheat)
    await forget(club, cheat)
    assert not await is_stored(club, cheat)
    await club.restart()
    assert "cannot rejoin" in await night.press(cheat, "join")
    exported = await anext(export_rows(club.env.bot.services.db, club.guild.id))
    assert ("", None) in [tuple(row[:2]) for row in exported]
    await club.wait(PAUSE)
    await night.play_round()
    assert "Tournament result" in night.text
    assert club.sql("SELECT * FROM tournament_players WHERE user_id < 0") == []


async def test_someone_who_only_asked_to_be_forgotten_may_join_again(club, night):
    await night.sign_up(5)
    await forget(club, night.players[0])
    assert "You are in" in await night.press(night.players[0], "join")


async def test_a_seated_entrant_cannot_forget_but_an_admin_can_remove_them(club, night):
    await night.begin(4, rounds=1)
    cheat, [thread] = night.players[0], night.playing()
    assert "You are seated" in await club.say(cheat, "forget")
    asked = await ask(club, club.mod, "pelman-admin remove", player=cheat)
    assert "table or tournament" in asked.content
    await press(club.mod, asked, "Delete")
    await night.play_table(thread, night.players[1])
    await club.wait(EDIT)
    assert f"🥇 {night.players[1].mention}" in night.text
    assert not await is_stored(club, cheat)


async def test_a_tournament_from_before_rounds_broke_ties_keeps_its_order(club, night):
    await night.begin(4, seats=2, rounds=1)
    forfeited, played = night.playing()
    await club.say(club.mover(forfeited), "leave", forfeited)
    await night.play_table(played)
    await club.wait(EDIT)
    assert "` 4`" in await night.press(club.ada, "standings")
    club.sql("UPDATE tournaments SET rules_version = 1")
    assert "` 4`" not in await night.press(club.ada, "standings")
