"""No command lets one member pester another, and forgetting resets no limit."""

import discord
import pytest

from bot.game.lobby import LOBBY_SECONDS
from tests.club import labels_of, text_of
from tests.races.racer import Racer, end_race, join, played, start_race
from tests.records.deleting import forget, is_stored
from tests.standings.history import press

HOUR = 3600


def notifications(club, member):
    """How many new messages have notified a member, in channels and in answer to commands."""
    sent = (each.json or {} for each in club.env.http_requests if each.method == "POST")
    mentions = ((body.get("data") or body).get("allowed_mentions", {}) for body in sent)
    return sum(member.id in map(int, each.get("users", ())) for each in mentions)


async def test_twenty_challenges_notify_once_and_leave_no_message(club):
    for _ in range(10):
        await end_race(club.ada, await start_race(club, opponent=club.bo))
        await club.say(club.ada, "start", opponent=club.bo)
        await club.say(club.ada, "stop")
    assert notifications(club, club.bo) == 1 and club.said() == []


async def test_the_hour_outlasts_forgetting_and_a_restart_and_is_for_those_two_only(club):
    await end_race(club.ada, await start_race(club, opponent=club.bo))
    await forget(club, club.ada)
    assert not await is_stored(club, club.ada)
    await club.restart(downtime=HOUR - 60)
    duel = await start_race(club, opponent=club.bo)
    assert notifications(club, club.bo) == 1 and "Not notified" in duel().content
    await start_race(club, club.cy, opponent=club.bo)
    await start_race(club, opponent=club.cy)
    assert (notifications(club, club.bo), notifications(club, club.cy)) == (2, 1)
    await end_race(club.ada, duel)
    await club.wait(61)
    await club.say(club.ada, "start", opponent=club.bo)
    assert notifications(club, club.bo) == 3


async def test_neither_a_rematch_nor_a_deleted_message_notifies_again(club):
    duel = await start_race(club, opponent=club.bo)
    await club.mod.delete(duel())
    await played(club, club.ada, duel)
    await played(club, club.bo, duel, lose=1)
    await press(club.ada, duel(), "Rematch")
    assert "challenges" in club.said()[-1].content and notifications(club, club.bo) == 1


@pytest.mark.parametrize("first", ["race", "start"])
@pytest.mark.parametrize("second", ["race", "start"])
async def test_a_member_has_one_open_challenge_to_another(club, first, second):
    other = club.guild.create_text_channel("other")
    await club.say(club.ada, first, opponent=club.bo)
    if first == "race":
        await forget(club, club.ada)
    refusal = await club.say(club.ada, second, other, opponent=club.bo)
    assert (
        refusal == f"{club.bo.mention} has not yet answered your challenge in <#{club.channel.id}>."
    )
    assert club.said(other) == []


async def test_challenges_at_the_same_moment_make_one(club):
    async with club.together():
        for _ in range(4):
            await club.say(club.ada, "race", opponent=club.bo)
    assert len(club.said()) == 1


async def test_the_opponent_may_decline_until_they_turn_a_card(club):
    duel = await start_race(club, opponent=club.bo)
    ada = await join(club, club.ada, duel)
    await ada.take(1)
    await join(club, club.bo, duel)
    assert "Only whoever was challenged" in text_of(await press(club.cy, duel(), "Decline"))
    assert text_of(await press(club.bo, duel(), "Decline")) == "You declined the duel."
    assert club.said() == [] and "not accepted" in ada.text and "Time ran out" not in ada.text
    assert "Duels" not in await club.say(club.ada, "stats")

    duel = await start_race(club, opponent=club.bo)
    await (await join(club, club.bo, duel)).tap("A1")
    assert "the duel is on" in text_of(await press(club.bo, duel(), "Decline"))
    await club.wait(15)
    assert labels_of(duel()) == ["Play", "End duel"]


async def test_the_opponent_sees_no_score_before_they_begin(club):
    duel = await start_race(club, opponent=club.bo, minutes=5)
    assert "has not begun" in (await played(club, club.ada, duel)).text
    bo = await join(club, club.bo, duel)
    await club.wait(30)
    assert "turns" not in duel().content and "Ada" not in bo.text
    await bo.tap("A1")
    await club.wait(15)
    assert "turns" in duel().content


async def test_a_duel_that_is_never_accepted_leaves_no_message(club):
    duel = await start_race(club, opponent=club.bo, minutes=1)
    await played(club, club.ada, duel)
    await join(club, club.bo, duel)
    await club.wait(61)
    assert club.said() == club.sql("SELECT * FROM live_races") == []
    assert "Duels" not in await club.say(club.ada, "stats")


async def test_a_challenged_admin_can_end_the_duel_or_remove_its_starter(club):
    duel = await start_race(club, opponent=club.mod, days=7)
    await played(club, club.ada, duel)
    await join(club, club.mod, duel)
    answer = await club.mod.slash(club.channel, "pelman-admin remove", player=club.ada)
    assert "Delete" in labels_of(answer.response)
    await end_race(club.mod, duel)
    await club.wait(60)
    assert club.said() == []


async def test_a_forgotten_name_leaves_the_message_of_an_idle_race(club):
    race = await start_race(club, days=7)
    await played(club, club.bo, race)
    await club.wait(HOUR)
    for member in (club.ada, club.bo):
        await forget(club, member)
        await club.wait(15)
        assert member.name not in race().content


async def test_forgetting_does_not_reset_the_limit_of_open_races(club):
    races = [await start_race(club, days=7) for _ in range(5)]
    await forget(club, club.ada)
    assert not await is_stored(club, club.ada)
    assert "already have 5 races" in await club.say(club.ada, "race", days=7)
    await end_race(club.ada, races[0])
    assert (await Racer(club, club.ada).run("race", days=7)).playing


async def test_a_host_cannot_forget_their_way_past_the_limit_of_tables(club):
    for _ in range(5):
        await club.say(club.ada, "start", thread=True, board="text")
    assert not labels_of((await club.ada.slash(club.channel, "pelman forget")).response)
    assert "may host 5" in await club.say(club.ada, "start")


@pytest.mark.parametrize("command", ["race", "start"])
async def test_in_a_thread_an_opponent_must_see_its_channel(club, command):
    hidden = {club.bo: discord.PermissionOverwrite(view_channel=False)}
    channel = club.guild.create_text_channel("secret", overwrites=hidden)
    await club.say(club.cy, "start", channel, thread=True)
    [thread] = channel.threads
    await club.say(club.cy, "stop", thread)
    assert "can't see" in await club.say(club.ada, command, thread, opponent=club.bo)
    assert "can't see" not in await club.say(club.ada, command, thread, opponent=club.cy)


async def test_a_declined_duel_that_could_not_be_deleted_goes_at_the_next_press(club):
    duel = await start_race(club, opponent=club.bo)
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    await press(club.bo, duel(), "Decline")
    assert "not accepted" in text_of(await press(club.bo, duel(), "Play"))
    assert club.said() == []


@pytest.mark.parametrize("ending", ["stop", "leave", "lapse", "moderator"])
async def test_a_challenge_in_a_new_thread_leaves_nothing_with_its_hosts_name(club, ending):
    await club.say(club.ada, "start", opponent=club.bo, thread=True)
    [thread] = club.channel.threads
    if ending == "lapse":
        await club.wait(LOBBY_SECONDS + 1)
    elif ending == "moderator":
        await club.say(club.mod, "stop", thread)
    else:
        await club.say(club.ada, ending, thread)
    left = [each.content for each in club.said() + club.said(thread)]
    assert left == (["-# 🛡️ **Mo** stopped the game"] if ending == "moderator" else [])
    assert "Ada" not in thread.name


async def test_a_thread_in_which_a_game_was_played_keeps_its_name(club):
    await club.say(club.ada, "start", thread=True)
    [thread] = club.channel.threads
    await club.press(club.ada, "deal", thread)
    await club.say(club.ada, "stop", thread)
    assert "Ada" in thread.name


async def test_a_party_that_its_starter_withdraws_leaves_no_message_but_a_moderator_is_named(club):
    for member in (club.ada, club.ada, club.mod):
        await club.say(club.ada, "party")
        await club.say(member, "stop")
    [result] = club.said()
    assert "Ada" not in result.content and "**Mo** stopped the party" in result.content


@pytest.mark.parametrize("command", ["race", "start"])
async def test_in_a_private_thread_an_opponent_must_be_able_to_get_in(club, command):
    backend = club.env.backend
    private = discord.ChannelType.private_thread.value
    backend.create_thread(club.channel.id, "ours", club.ada.id, type=private)
    [thread] = club.channel.threads
    for user_id in (backend.bot_user.id, club.cy.id):
        backend.add_thread_member(thread.id, user_id)
    await club.env.settle()
    refusal = await club.say(club.ada, command, thread, opponent=club.bo)
    assert refusal == "Bo is not in this private thread. Add them first."
    for member in (club.cy, club.mod):
        await club.say(club.ada, command, thread, opponent=member)
        assert notifications(club, member) == 1
        await club.say(club.ada, "stop", thread)
