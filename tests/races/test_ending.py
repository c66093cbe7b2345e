"""Ending a race or a duel early is public, asks first, and wins nothing."""

import pytest

from tests.club import labels_of, text_of
from tests.races.racer import end_race, join, names, played, start_race
from tests.records.deleting import forget, remove
from tests.standings.history import press


def over(race):
    return "Review" in labels_of(race())


async def test_one_tap_only_asks_and_the_red_button_ends_it(club):
    race = await start_race(club, days=7)
    await played(club, club.bo, race)
    question = (await press(club.ada, race(), "End race")).response
    assert question.ephemeral and labels_of(question) == ["End race", "Not now"]
    assert question.components[0]["components"][0]["style"] == 4
    await press(club.ada, question, "Not now")
    assert not over(race)
    await end_race(club.ada, race)
    assert f"<@{club.bo.id}> wins the race" in race().content
    assert race().content.endswith("**Ada** ended the race")


async def test_a_starter_waits_for_open_boards_and_a_moderator_need_not(club):
    race = await start_race(club, days=7)
    await played(club, club.bo, race)
    gone = await join(club, club.cy, race)
    await gone.take(1)
    assert await end_race(club.ada, race) == "1 player has yet to finish."
    assert "Only whoever started" in await end_race(club.bo, race)
    assert "1 player has yet to finish" in await end_race(club.mod, race)
    assert f"<@{club.bo.id}> wins" in race().content and "**Mo** ended the race" in race().content
    assert "**Mo** ended the race" in gone.text and "Time ran out" not in gone.text


async def test_the_red_button_checks_again(club):
    race = await start_race(club, days=7)
    question = (await press(club.ada, race(), "End race")).response
    await (await join(club, club.bo, race)).tap("A1")
    assert "yet to finish" in text_of(await press(club.ada, question, "End race"))
    assert not over(race)


@pytest.mark.parametrize("forgets", [False, True])
async def test_whoever_ends_a_race_cannot_win_it_while_a_board_is_open(club, forgets):
    race = await start_race(club)  # Ada has a board, and has turned no card
    await played(club, club.mod, race)
    await played(club, club.bo, race, lose=2)
    if forgets:
        await forget(club, club.mod)
    assert "you cannot win" in await end_race(club.mod, race)
    assert f"<@{club.bo.id}> wins" in race().content and "gave up their own" in race().content
    assert names(race().content)[0] == ("🥇", "Bo")
    assert "Races won: **1** of 1" in await club.say(club.bo, "stats")
    assert forgets or "Races won: **0** of 1" in await club.say(club.mod, "stats")


async def test_whoever_ends_it_keeps_a_win_that_nobody_could_take_and_any_lower_place(club):
    race = await start_race(club)
    await played(club, club.ada, race)
    await played(club, club.bo, race, lose=1)
    await end_race(club.ada, race)
    assert f"<@{club.ada.id}> wins" in race().content

    race = await start_race(club)
    await played(club, club.bo, race)
    await played(club, club.mod, race, lose=1)
    await end_race(club.mod, race)
    assert names(race().content) == [("🥇", "Bo"), ("🥈", "Mo")]


@pytest.mark.parametrize("finishes", [False, True])
async def test_a_moderator_who_ends_their_own_duel_loses_it(club, finishes):
    duel = await start_race(club, opponent=club.mod)
    mod = await join(club, club.mod, duel)
    await (mod.finish() if finishes else mod.tap("A1"))
    assert "Your opponent will win" in await end_race(club.mod, duel)
    assert "**Mo** ended the duel" in duel().content
    assert f"<@{club.ada.id}> wins the duel" in duel().content
    assert "Duels won: **0** of 1" in await club.say(club.mod, "stats")
    assert "Duels won: **1** of 1" in await club.say(club.ada, "stats")


async def test_an_outsider_hands_nobody_a_duel_that_is_still_open(club):
    duel = await start_race(club, opponent=club.bo)
    await played(club, club.ada, duel, lose=3)
    await (await join(club, club.bo, duel)).tap("A1")
    await end_race(club.mod, duel)
    assert "The duel is over" in duel().content and "**Mo** ended" in duel().content
    assert "Duels" not in await club.say(club.bo, "stats")


async def test_a_moderator_can_leave_every_name_out_of_the_result(club):
    rude = club.member("Rude")
    race = await start_race(club, rude, days=7)
    await played(club, rude, race)
    await end_race(club.mod, race, "End and hide the names")
    [result] = club.said()
    assert "Rude" not in result.content and str(rude.id) not in result.content
    assert "**Mo** ended the race" in result.content and not result.attachments
    await club.mod.delete(result)
    await club.wait(60)
    assert club.said() == []


async def test_a_race_that_its_starter_withdraws_leaves_no_message_but_a_moderator_is_named(club):
    await end_race(club.ada, await start_race(club))
    assert club.said() == []
    await end_race(club.mod, await start_race(club))
    [result] = club.said()
    assert "Ada" not in result.content and "**Mo** ended the race" in result.content


async def test_stop_finds_the_one_race_that_the_caller_may_end(club):
    await start_race(club, days=7)
    assert "Only whoever started" in await club.say(club.bo, "stop")
    await start_race(club, club.cy)
    question = (await club.ada.slash(club.channel, "pelman stop")).response
    await press(club.ada, question, "End race")
    [left] = club.said()
    assert "**Cy** started" in left.content


async def test_stop_lets_a_moderator_choose_among_races_and_the_table(club):
    await club.deal(club.ada, club.bo)
    await start_race(club, club.ada)
    await start_race(club, club.cy, opponent=club.bo)
    assert "vote" in await club.say(club.ada, "stop")
    choice = (await club.mod.slash(club.channel, "pelman stop")).response
    options = choice.components[0]["components"][0]["options"]
    assert [each["label"] for each in options] == ["⚔️ Duel · Cy", "🏁 Race · Ada"]
    assert "Stop the table" in labels_of(choice)
    await club.mod.select(choice, [options[0]["value"]])
    await press(club.mod, choice, "End duel")
    assert not any("Cy" in each.content for each in club.said()) and len(club.said()) == 2


async def test_the_choice_of_stop_can_close_the_lobby_and_leave_the_race(club):
    await club.say(club.ada, "start", opponent=club.bo)
    race = await start_race(club, club.cy)
    choice = (await club.mod.slash(club.channel, "pelman stop")).response
    await press(club.mod, choice, "Stop the table")
    left, named = club.said()
    assert left.id == race().id and "**Mo**" in named.content


async def test_stop_does_not_end_a_party_when_it_may_mean_a_race(club):
    await club.say(club.bo, "party")
    await start_race(club, club.ada)
    assert "End this race" in await club.say(club.ada, "stop")
    assert "Only whoever started the party" in await club.say(club.cy, "stop")
    choice = (await club.mod.slash(club.channel, "pelman stop")).response
    assert "Start" in labels_of(club.said()[0])
    await press(club.mod, choice, "Stop the party")
    assert "**Mo** stopped the party" in club.said()[-1].content
    await club.say(club.bo, "party")
    await press(club.mod, choice, "Stop the party")
    assert "Start" in labels_of(club.said()[-1])


async def test_stop_finds_a_race_for_a_moderator_who_has_a_seat(club):
    await club.deal(club.mod, club.bo)
    await start_race(club, club.ada)
    choice = (await club.mod.slash(club.channel, "pelman stop")).response
    assert "vote" in text_of(await press(club.mod, choice, "Stop the table"))


@pytest.mark.parametrize("forgets", ["", "before", "after"])
async def test_an_admin_cannot_remove_a_racer_and_then_win_that_race(club, forgets):
    race = await start_race(club, minutes=1)
    await played(club, club.ada, race, lose=2)
    await (await join(club, club.bo, race)).take(2)
    await remove(club, club.bo)
    if forgets == "before":
        await forget(club, club.mod)
    await played(club, club.mod, race)
    if forgets == "after":
        await forget(club, club.mod)
    slow = await join(club, club.cy, race)
    await slow.tap("A1")
    await club.wait(61)
    assert f"<@{club.ada.id}> wins" in race().content and "removed 1 player" in race().content
    assert "Time ran out" in slow.text
