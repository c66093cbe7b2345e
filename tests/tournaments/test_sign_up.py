"""Opening a tournament, and who may join it."""

import pytest

from bot.game.seats import Person
from bot.text.limits import MOST_CHARACTERS
from bot.tournaments.live import requests
from bot.tournaments.live.live import LiveTournament
from tests.club import controls_of, labels_of
from tests.tournaments.night import EDIT, NOTICE

WEEK = 7 * 24 * 60 * 60


async def test_the_message_lists_who_has_joined_until_a_moderator_begins(club, night):
    await night.sign_up(3)
    assert "3 rounds · about 10 min in all\nQuick · tables of 4" in night.text
    assert "**3 players:** P003, P002, P001" in night.text
    assert labels_of(night.message) == ["Join", "Leave", "Begin", "Manage"]
    assert "needs 4 players. So far it has 3" in await night.press(club.mod, "begin")

    for member in (club.ada, club.ada, club.bo):
        assert "You are in" in await night.press(member, "join")
    assert "You have left" in await night.press(club.bo, "leave")
    assert "not in this tournament" in await night.press(club.bo, "leave")
    await club.wait(EDIT)
    assert "**4 players:** Ada, P003, P002, P001" in night.text
    for action in ("begin", "manage"):
        assert "organiser or a moderator" in await night.press(club.ada, action)
    assert night.threads() == []


async def test_only_a_moderator_opens_one_and_a_server_has_one_at_a_time(club, night):
    assert "Only a moderator" in await club.say(club.ada, "tournament")
    other = club.guild.create_text_channel("other")
    async with club.together():
        await club.say(club.mod, "tournament")
        await club.say(club.mod, "tournament")
    assert club.channel.mention in await club.say(club.mod, "tournament", other)
    assert (len(night.messages()), club.said(other)) == (1, [])


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("send_messages", "Send Messages"),
    ],
)
async def test_a_missing_permission_is_named_before_the_sign_up(club, night, permission, name):
    await club.deny(permission)
    assert f"give me: {name}." in await club.say(club.mod, "tournament")
    assert night.messages() == []


async def test_a_permission_that_was_taken_away_since_is_named_at_begin(club, night):
    await night.sign_up()
    await club.deny("create_public_threads")
    assert "Create Public Threads" in await night.press(club.mod, "begin")
    await club.deny()
    await night.start()
    assert len(night.playing()) == 1


async def test_it_needs_a_channel_that_can_hold_threads_and_that_allows_games(club):
    news = club.guild.create_news_channel("news")
    assert "ordinary text channel" in await club.say(club.mod, "tournament", news)
    await club.mod.slash(club.channel, "pelman-admin settings", channels="news")
    assert news.mention in await club.say(club.mod, "tournament")


async def test_a_sign_up_lasts_a_week_across_restarts(club, night):
    await night.sign_up(1)
    await club.restart(downtime=WEEK - 60)
    assert "You are in" in await night.press(club.ada, "join")
    await club.wait(60 + EDIT)
    assert "did not begin within a week" in night.text
    assert club.sql("SELECT * FROM tournament_players") == []
    assert "sign-up is open" in await night.press(club.mod, "rematch")


async def test_a_hundred_people_fit_at_25_tables_and_one_more_is_refused(club, night):
    await night.sign_up(100, seats=2)
    assert "**100 players:** P100" in night.text
    assert "full, with 100" in await night.press(club.ada, "join")
    panel = (await night.click(club.mod, "manage")).response
    for _ in range(3):
        panel = (await night.click(club.mod, "panel", panel)).response
    assert controls_of(panel)[0].options[-1].label == "P100"

    await night.press(club.mod, "begin")
    await club.wait(EDIT)
    assert sorted(user.id for each in club.said() for user in each.mentions) == [
        member.id for member in night.players
    ]
    await club.wait(NOTICE)
    seated = [night.seated(thread) for thread in night.playing()]
    assert [len(table) for table in seated] == [4] * 25
    assert {member for table in seated for member in table} == set(night.players)
    assert "25 tables playing" in night.text
    assert len(night.text) <= MOST_CHARACTERS


async def test_a_sign_up_that_discord_refuses_does_not_block_the_next(club, night):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    assert "sign-up is open" not in await club.say(club.mod, "tournament")
    assert club.sql("SELECT closed FROM tournaments") == [(1,)]
    assert "sign-up is open" in await club.say(club.mod, "tournament")
    assert len(night.messages()) == 1


async def test_begin_mentions_everyone_and_leaves_30_seconds_to_join_or_leave(club, night):
    await night.sign_up()
    await club.ada.send(club.channel, "days of chat")
    await night.press(club.mod, "begin")
    assert night.message.id == club.channel.last_message.id
    assert {user.id for user in night.message.mentions} == {each.id for each in night.players}
    assert "Round 1 starts" in night.text
    await club.wait(NOTICE - 1)
    assert night.threads() == []
    await night.press(night.players[0], "leave")
    await night.press(club.ada, "join")
    await club.wait(1 + EDIT)
    assert set(night.seated(night.threads()[0])) == {club.ada, *night.players[1:]}


async def test_a_restart_during_the_notice_gives_all_of_it_again(club, night):
    await night.sign_up()
    await night.press(club.mod, "begin")
    await club.restart(downtime=3600)
    await club.wait(NOTICE - 1)
    assert night.threads() == []
    await club.wait(1 + EDIT)
    assert len(night.playing()) == 1


async def test_someone_who_joins_while_a_round_is_being_seated_plays_in_it(
    club, night, monkeypatch
):
    seated = LiveTournament._seated

    async def joined_meanwhile(live, tournament):
        monkeypatch.undo()
        following = await seated(live, tournament)
        await requests.join(live, Person(club.ada.id, "Ada"))
        return following

    await night.sign_up(5, seats=6)
    monkeypatch.setattr(LiveTournament, "_seated", joined_meanwhile)
    await night.start()
    assert set(night.seated(night.threads()[0])) == {club.ada, *night.players}


async def test_join_leave_and_board_work_in_the_tournaments_channel(club, night):
    await night.sign_up()
    assert "You are in" in await club.say(club.ada, "join")
    assert "You have left" in await club.say(club.ada, "leave")
    await night.start()
    await club.ada.send(club.channel, "good luck")
    assert night.threads()[0].mention in await club.say(night.players[0], "board")
    await club.wait(EDIT)
    assert night.message.id == club.channel.last_message.id
    assert "no table" in await club.say(club.ada, "join", club.guild.create_text_channel("other"))

    await club.say(club.bo, "start")
    await club.say(club.cy, "join")
    assert "Cy" in club.board().content
    assert "Press **Join**" in await night.press(club.cy, "table")
