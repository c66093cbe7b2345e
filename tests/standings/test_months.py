"""Time zones, monthly seasons, announcements and the champion's role."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.game.seats import Person
from bot.standings.store import scores, seasons
from bot.standings.store.rankings import Competition
from bot.store.database import Database
from bot.store.schema import APPLICATION_ID, migrations
from tests.club import control, text_of
from tests.standings.history import ask, pick, press, won
from tests.standings.seasons import (
    close_season,
    holders,
    offline_until,
    prize_role,
    remove_member,
    settings,
)

HOUR = 60 * 60


@pytest.fixture
async def news(club):
    """The announcements channel of a server in Tokyo, an hour before April ends there."""
    channel = club.guild.create_text_channel("news")
    await offline_until(club, "2031-04-30 14:00")
    await settings(club, timezone="tokyo", seasons="monthly", announcements="#news")
    return channel


async def board(club, **options):
    return await ask(club, club.mod, "pelman leaderboard", **options)


def announced(club, news):
    """Leaves out the invitations to the daily deal."""
    return [message for message in club.said(news) if not control(message, "daily")]


def closed(club):
    return [number for (number,) in club.sql("SELECT number FROM seasons")]


async def test_a_month_runs_by_itself(club, news):
    role = prize_role(club)
    assert "⚠️" not in await settings(club, champion_role=role.mention)
    await won(club, club.ada, club.bo)
    await club.wait(HOUR - 5)
    assert closed(club) == []
    await club.wait(10)
    [message] = announced(club, news)
    assert f"<@{club.ada.id}>** wins season 1!\nWith 8 points" in message.content
    assert [user.id for user in message.mentions] == [club.ada.id]
    assert holders(club, role) == {"Ada"}

    await won(club, club.bo, club.ada)
    await club.restart()
    await offline_until(club, "2031-08-02 00:00")
    assert closed(club) == [1, 2] and len(announced(club, news)) == 2
    assert holders(club, role) == {"Bo"}
    await offline_until(club, "2031-09-02 00:00")  # nobody played in August
    assert closed(club) == [1, 2] and holders(club, role) == {"Bo"}


async def test_a_game_after_midnight_never_counts_in_the_old_season(club, news):
    await won(club, club.ada, club.bo)
    late = club.env.now().timestamp() + HOUR + 1  # the bot's own check has not run yet
    for _ in range(2):
        await won(club, club.bo, club.cy, now=late)
    await club.wait(HOUR + 5)
    [message] = announced(club, news)
    assert f"<@{club.ada.id}>** wins" in message.content
    assert "Season 2\n🥇 **Bo** · 16 points" in (await board(club, period="season")).content


async def test_changing_the_zone_repeats_no_month_and_loses_none(club, news):
    await won(club, club.ada, club.bo)
    await club.wait(HOUR + 5)
    await settings(club, timezone="America/Los_Angeles")  # where it is still April
    await won(club, club.bo, club.cy)
    await offline_until(club, "2031-05-02 00:00")
    assert closed(club) == [1]
    may = await board(club, period="month")
    assert may.content.startswith("### Most points · May 2031 · `America/Los_Angeles`\n🥇 **Bo**")
    april = (await pick(club.mod, may, "leaderboard_period", "April 2031")).response
    assert "🥇 **Ada** · 8 points\n` 2` **Bo** · 0 points" in april.content
    assert "To get on" not in april.content

    await offline_until(club, "2031-05-31 20:00")
    await settings(club, timezone="Asia/Tokyo")  # where it is already June
    assert closed(club) == [1]
    await offline_until(club, "2031-06-01 07:00")
    assert closed(club) == [1, 2] and len(announced(club, news)) == 2


async def test_going_back_to_manual_seasons_closes_nothing(club, news):
    await won(club, club.ada, club.bo)
    await settings(club, seasons="manual")
    await club.wait(2 * HOUR)
    assert closed(club) == []


async def test_an_announcement_is_tried_again_after_an_error_but_not_after_a_refusal(club, news):
    await won(club, club.ada, club.bo)
    club.env.inject_error("POST", f"/channels/{news.id}/messages", status=503)
    await club.wait(HOUR + 5)
    assert closed(club) == [1] and len(announced(club, news)) == 1

    await won(club, club.bo, club.ada)
    await club.deny("send_messages", channel=news)
    await offline_until(club, "2031-06-02 00:00")
    assert closed(club) == [1, 2] and club.sql("SELECT kind FROM jobs") == [("end_month",)]
    assert "I may not post there" in await settings(club)


async def test_every_champion_is_mentioned_however_many_tie(club, news):
    tied = {club.member(f"Player {n}").id: 120 for n in range(95)}
    await settings(club, champion_by="tournaments")
    await won(club, club.ada, club.bo)
    async with club.env.bot.services.db.transaction() as tx:
        now = club.env.now().timestamp()
        await scores.add(tx, club.guild.id, Competition.TOURNAMENTS, tied | {club.ada.id: 40}, now)
    await club.wait(HOUR + 5)
    text = "\n".join(message.content for message in announced(club, news))
    assert "95 players win season 1!\nWith 1 point." in text and f"<@{club.ada.id}>" not in text
    assert all(text.count(f"<@{user_id}>") == 1 for user_id in tied)
    assert "`96` **Ada** · 0.33 points" in await club.say(club.ada, "leaderboard", by="tournaments")
    assert "**0.33 points** in 1 tournament" in await club.say(club.ada, "stats")


async def test_by_rating_only_a_settled_rating_wins(club, news):
    await settings(club, champion_by="rating")
    await won(club, club.cy, club.mod)
    assert "stays open" in (await ask(club, club.mod, "pelman-admin season")).content
    await club.wait(HOUR + 5)
    assert "Season 1 has ended without a champion" in announced(club, news)[0].content

    for _ in range(5):
        await won(club, club.ada, club.bo)
    for n in range(3):
        await won(club, club.cy, Person(n + 1, "Guest"), pack="piquet")
    answer = await close_season(club)
    assert f"<@{club.ada.id}>** wins season 2!\nWith a rating of 1100" in answer.content
    assert announced(club, news)[1].content == answer.content
    assert "Highest rating" in text_of(await press(club.bo, answer, "Final standings"))


async def test_a_season_closed_in_the_announcements_channel_is_announced_once(club):
    await settings(club, announcements=club.channel.mention)
    await won(club, club.ada, club.bo)
    await close_season(club)
    assert [f"<@{club.ada.id}>" in message.content for message in club.said()] == [True]


@pytest.mark.parametrize(("fault", "cause"), [("high", "below my own"), ("weak", "Manage Roles")])
async def test_a_role_that_cannot_be_given_is_explained_and_stops_nothing(club, news, fault, cause):
    role = prize_role(club, above_bot=fault == "high", may_manage=fault != "weak")
    answer = await settings(club, champion_role="champion")
    assert "Settings saved" in answer and cause in answer
    await won(club, club.ada, club.bo)
    await club.wait(HOUR + 5)
    assert len(announced(club, news)) == 1 and holders(club, role) == set()


async def test_the_role_follows_the_setting(club):
    role = prize_role(club)
    await won(club, club.ada, club.bo)
    await close_season(club)
    await settings(club, champion_role=str(role.id))
    assert holders(club, role) == {"Ada"}
    await settings(club, champion_role="none")
    assert holders(club, role) == set()


async def test_a_champion_who_has_left_does_not_keep_the_role_from_the_others(club):
    role = prize_role(club)
    await settings(club, champion_role="@Champion")
    for winner in (club.ada, club.bo):
        await won(club, winner, club.cy)
    club.guild.remove_member(club.ada)
    await close_season(club)
    assert holders(club, role) == {"Bo"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"timezone": "Mars/Olympus"}, "don't know the time zone"),
        ({"timezone": "../../etc"}, "don't know the time zone"),
        ({"timezone": "York"}, "`America/New_York`"),
        ({"announcements": "lounge"}, "one text channel"),
        ({"announcements": "nowhere"}, "or write `default`"),
        ({"announcements": "secret"}, "Send Messages"),
        ({"champion_role": "Kings"}, "can't find the role"),
        ({"champion_role": "@everyone"}, "ordinary role"),
        ({"champion_role": "Owners"}, "moderators' powers"),
    ],
)
async def test_a_bad_value_is_refused_with_its_cause(club, options, cause):
    club.guild.create_voice_channel("Lounge")
    club.guild.create_role("Owners", permissions=discord.Permissions(administrator=True))
    await club.deny("send_messages", channel=club.guild.create_text_channel("secret"))
    before = await settings(club)
    assert cause in await settings(club, ping=False, **options)
    assert await settings(club) == before


async def test_each_setting_can_be_set_back(club):
    before = await settings(club)
    prize_role(club)
    changed = await settings(
        club,
        timezone="utc+2",
        announcements="games",
        seasons="monthly",
        champion_by="rating",
        champion_role="Champion",
    )
    assert "`timezone: UTC+2`" in changed and f"`announcements:` {club.channel.mention}" in changed
    await settings(
        club,
        timezone="UTC",
        announcements="none",
        seasons="manual",
        champion_by="points",
        champion_role='"none"',
    )
    assert await settings(club) == before


@pytest.mark.parametrize(
    ("typed", "first"), [("", "UTC"), ("new y", "America/New_York"), ("+9", "Etc/GMT-9")]
)
async def test_time_zones_autocomplete(club, typed, first):
    found = await club.mod.autocomplete(club.channel, "pelman-admin settings", "timezone", typed)
    assert found[0]["value"] == first and len(found) <= 25


async def test_seasons_from_an_earlier_format_keep_their_titles(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as file:
        file.executescript(
            f"{''.join(migrations()[:2])} PRAGMA user_version = 2;"
            f" PRAGMA application_id = {APPLICATION_ID};"
            " INSERT INTO seasons VALUES (7, 1, 0), (7, 2, 0);"
            " INSERT INTO champions VALUES (7, 1, 100), (7, 1, 101);"
        )
    db = await Database.open(tmp_path / "old.db")
    shared, forgotten = [await seasons.closed(db, 7, number) for number in (1, 2)]
    await db.close()
    assert (list(shared.champions), shared.forgotten) == ([100, 101], 0)
    assert (list(forgotten.champions), forgotten.forgotten) == ([], 1)


@pytest.mark.parametrize("how", ["left", "banned"])
async def test_a_month_passes_over_a_leader_who_has_gone(club, news, how):
    role = prize_role(club)
    await settings(club, champion_role=role.mention)
    for winner in (club.ada, club.ada, club.bo):
        await won(club, winner, club.cy)
    await remove_member(club, club.ada, banned=how == "banned")
    await club.wait(HOUR + 5)
    [message] = announced(club, news)
    assert [user.id for user in message.mentions] == [club.bo.id]
    assert "Ada" not in message.attachments[0].description and holders(club, role) == {"Bo"}


async def test_nobody_is_crowned_until_discord_says_who_is_in_the_server(club, news):
    await won(club, club.ada, club.bo)
    club.env.inject_error("GET", f"/guilds/{club.guild.id}/members/*", status=503, times=3)
    await club.wait(HOUR + 0.5)
    assert closed(club) == [1] and club.sql("SELECT * FROM champions") == []
    await club.restart()
    await club.wait(120)
    [message] = announced(club, news)
    assert [user.id for user in message.mentions] == [club.ada.id]


async def test_without_attach_files_the_champion_is_still_announced(club, news):
    await won(club, club.ada, club.bo)
    await club.deny("attach_files", channel=news)
    await club.wait(HOUR + 5)
    [message] = announced(club, news)
    assert "wins season 1" in message.content and not message.attachments


@pytest.mark.parametrize("by_command", [False, True])
async def test_a_role_that_has_gained_moderators_powers_is_not_given(club, news, by_command):
    role = prize_role(club)
    await settings(club, champion_role=role.mention)
    await won(club, club.ada, club.bo)
    await close_season(club)
    assert holders(club, role) == {"Ada"}
    powers = discord.Permissions(ban_members=True).value
    club.env.backend.edit_role(club.guild.id, role.id, {"permissions": powers})
    await won(club, club.bo, club.ada)
    if by_command:
        assert "I won't give it" in (await close_season(club)).content
    else:
        await club.wait(HOUR + 5)
    assert "Champion of season 2" in await club.say(club.bo, "stats")
    assert holders(club, role) == set()


async def test_the_daily_board_can_decide_a_season(club, news):
    await settings(club, champion_by="daily")
    await won(club, club.ada, club.bo, club.cy)
    async with club.env.bot.services.db.transaction() as tx:
        earned, now = {club.bo.id: 9, club.cy.id: 12}, club.env.now().timestamp()
        await scores.add(tx, club.guild.id, Competition.DAILY, earned, now)
    assert (await board(club)).content.startswith("### Daily deal")
    await club.wait(HOUR + 5)
    [message] = announced(club, news)
    assert message.attachments[0].description.endswith("1. Cy (12 points); 2. Bo (9 points).")
