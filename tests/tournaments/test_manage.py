"""Removing a player, ending early and cancelling."""

from tests.tournaments.night import EDIT, PAUSE


async def test_a_removed_player_leaves_their_game_and_the_standings_for_good(club, night):
    await night.begin(4)
    await night.play_round()
    await club.wait(PAUSE)
    [thread], (cheat, second, *_) = night.threads(), night.players
    assert "**P001** is out" in await night.remove(cheat)
    assert "cannot rejoin" in await night.press(cheat, "join")
    await night.play_table(thread, second)
    assert (await night.standings())["P002"] == 1.33
    assert "P001" not in await night.standings()
    assert "**P002** · 1 win" in await club.say(second, "leaderboard", by="wins")
    await club.wait(PAUSE)
    assert set(night.seated(thread)) == set(night.players[1:])
    assert "Removed by a moderator: P001" in night.text


async def test_a_moderator_cannot_remove_an_opponent_during_their_game(club, night):
    await night.sign_up(3)
    await night.press(club.mod, "join")
    await night.press(club.mod, "begin")
    await club.wait(EDIT)
    assert "same table" in await night.remove(night.players[0], club.mod)
    await night.play_table(night.threads()[0])
    assert "is out" in await night.remove(night.players[0], club.mod)


async def test_ending_after_this_round_gives_a_podium(club, night):
    await night.begin(4)
    assert "Ends after this round" in await night.manage("end")
    await club.wait(EDIT)
    assert "Round 1 of 1" in night.text
    await night.play_round()
    assert f"🥇 {night.players[0].mention} · **1**" in night.text


async def test_ending_in_the_pause_seats_no_further_round(club, night):
    await night.begin(4)
    await night.play_round()
    await night.manage("end")
    await club.wait(PAUSE)
    assert "4 players · 1 round" in night.text
    assert len(night.calls(night.threads()[0])) == 1


async def test_cancelling_ends_the_games_and_hides_no_loss(club, night):
    await night.begin(4, seats=2)
    started, untouched = night.threads()
    leader = club.mover(started)
    await club.match(started)
    assert "Cancel the tournament?" in await night.manage("ask_cancel")
    assert len(night.playing()) == 2

    await night.manage("ask_cancel", "cancel")
    await club.wait(EDIT)
    assert night.playing() == []
    assert night.text == "The tournament was cancelled."
    assert "was cancelled" in club.board(started).content
    assert "was cancelled" in club.board(untouched).content
    board = await club.say(club.mod, "leaderboard", by="tournaments")
    assert f"**{leader.name}** · 1 point" in board
    assert not any(member.name in board for member in night.seated(untouched))
    assert "sign-up is open" in await club.say(club.mod, "tournament")


async def test_a_panel_that_outlives_its_tournament_changes_no_other(club, night):
    await night.sign_up()
    panel = (await night.click(club.mod, "manage")).response
    await night.manage("ask_cancel", "cancel")
    await club.say(club.mod, "tournament")
    assert "is over" in await night.press(club.mod, "ask_cancel", panel)
