"""A moderator's powers, what they cost one who plays, and how everyone is told."""

import pytest
from discord import ButtonStyle

from tests.club import controls_of, text_of
from tests.records.deleting import forget, is_stored
from tests.standings.history import ask, press
from tests.tournaments.night import EDIT, NOTICE, PAUSE, board_points

COST = "you give up your own place"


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
    assert "**Mo** removed P001" in night.text


async def test_a_moderator_cannot_remove_an_opponent_during_their_game(club, night):
    await night.begin_with_moderator()
    assert "same table" in await night.remove(night.players[0], club.mod)
    await night.play_table(night.threads()[0])
    assert "is out" in await night.remove(night.players[0], club.mod)


async def test_ending_after_this_round_gives_a_podium(club, night):
    await night.begin(4)
    assert await night.manage("ask_end") == "Make this round the last?"
    assert "Ends after this round" in await night.manage("ask_end", "end")
    await club.wait(EDIT)
    assert "Round 1 of 1" in night.text
    await night.play_round()
    assert f"🥇 {night.players[0].mention} · **1**" in night.text
    assert "**Mo** ended it early" in night.text


async def test_ending_in_the_pause_seats_no_further_round(club, night):
    await night.begin(4)
    await night.play_round()
    await night.manage("ask_end", "end")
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
    assert night.text == "The tournament was cancelled.\n-# 🛡️ **Mo** cancelled it"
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


async def leading_moderator(club, night):
    """Round 2 of 3 is in play. Returns a table where the moderator, who won round 1, is not."""
    await night.begin_with_moderator(seats=2)
    for thread in night.playing():
        await night.play_table(thread, max(night.seated(thread), key=night.players.index))
    await club.wait(PAUSE + EDIT)
    assert (await board_points(club))["Mo"] == 1
    return next(thread for thread in night.playing() if club.mod not in night.seated(thread))


async def question_for(power, club, night, thread):
    target = thread and night.seated(thread)[0]
    match power:
        case "remove":
            result = await night.ask_to_remove(target)
        case "end" | "cancel":
            panel = (await night.click(club.mod, "manage")).response
            result = await night.click(club.mod, f"ask_{power}", panel)
        case "kick":
            result = await club.mod.slash(thread, "pelman kick", player=target)
        case "stop":
            result = await club.mod.slash(thread, "pelman stop")
        case _:
            result = await club.mod.slash(club.channel, "pelman-admin remove", player=target)
    return result.response


@pytest.mark.parametrize(
    ("power", "said"),
    [
        ("remove", "removed P00"),
        ("admin", "removed Former player"),
        ("end", "ended it early"),
        ("cancel", "cancelled it"),
        ("kick", "kicked P00"),
        ("stop", "stopped the game of P00"),
    ],
)
async def test_a_moderator_who_plays_gives_up_their_place_to_act(club, night, power, said):
    other = await leading_moderator(club, night)
    question = await question_for(power, club, night, other)
    confirm = controls_of(question)[0]
    assert COST in question.content
    assert confirm.style is ButtonStyle.danger
    await club.wait(EDIT)
    assert len(night.playing()) == 2
    assert "🛡️" not in night.text

    await club.mod.click(question, custom_id=confirm.custom_id)
    await club.wait(EDIT)
    assert not any(club.mod in night.seated(thread) for thread in night.playing())
    assert f"**Mo** {said}" in night.text
    await club.restart()
    for _ in range(2):
        await night.play_round()
        await club.wait(PAUSE + EDIT)
    assert f"**Mo** {said}" in night.text
    assert night.text.endswith("gave up their own place")
    assert club.mod.mention not in night.text
    assert "Mo" not in await night.standings()
    for period in ("all", "month", "season"):
        assert "Mo" not in await board_points(club, period)


async def test_only_the_scores_of_that_tournament_are_given_up(club, night):
    await night.begin_with_moderator(rounds=1)
    await night.play_table(night.threads()[0], club.mod)
    await club.wait(EDIT)
    await night.press(club.mod, "rematch")
    for member in night.players:
        await night.press(member, "join", night.messages()[-1])
    await night.start(night.messages()[-1])
    [thread] = night.playing()
    while club.mover(thread) != club.mod:
        await club.miss(thread)
    await club.match(thread)
    message = night.messages()[-1]
    for action in ("manage", "ask_cancel", "cancel"):
        message = (await night.click(club.mod, action, message)).response
    await club.wait(EDIT)
    assert night.playing() == []
    assert (await board_points(club))["Mo"] == 1
    assert "**Mo** · 1 win" in await club.say(club.ada, "leaderboard", by="wins")


async def test_a_moderator_who_was_seated_after_being_asked_is_asked_again(club, night):
    await night.sign_up(3)
    await night.press(club.mod, "join")
    await night.press(club.mod, "begin")
    question = await question_for("cancel", club, night, None)
    assert COST not in question.content
    await club.wait(NOTICE + EDIT)
    assert COST in await night.press(club.mod, "cancel", question)
    assert len(night.playing()) == 1


async def test_being_forgotten_does_not_give_a_place_back(club, night):
    other = await leading_moderator(club, night)
    await night.remove(night.seated(other)[0])
    await forget(club, club.mod)
    assert not await is_stored(club, club.mod)
    assert "cannot rejoin" in await night.press(club.mod, "join")


async def test_a_moderator_who_does_not_play_kicks_and_stops_at_once_and_is_named(club, night):
    await night.begin(6, seats=3, rounds=1)
    first, second = night.playing()
    kicked, winner, _ = night.seated(first)
    assert "has no host" in await club.say(club.ada, "stop", second)
    assert "out of this round" in await club.say(club.mod, "kick", first, player=kicked)
    await club.match(second)
    assert await club.say(club.mod, "stop", second) == "The game is stopped."
    await night.play_table(first, winner)
    await club.wait(EDIT)
    assert f"**Mo** kicked {kicked.name} from a table · stopped the game of P00" in night.text
    assert "thread was deleted" not in night.text
    assert sorted((await night.standings()).values()) == [0, 0.25, 0.25, 0.5, 1, 1]
    await forget(club, club.mod)
    assert not await is_stored(club, club.mod)


async def test_an_admin_cannot_remove_someone_at_their_own_table(club, night):
    await night.sign_up(3)
    question = await ask(club, club.mod, "pelman-admin remove", player=night.players[0])
    await night.press(club.mod, "join")
    await night.start()
    assert "same table" in text_of(await press(club.mod, question, "Delete"))
    assert await is_stored(club, night.players[0])
