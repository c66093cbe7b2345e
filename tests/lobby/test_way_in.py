"""How a newcomer learns what there is to play."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from tests.club import control, labels_of, text_of
from tests.standings.seasons import settings

COMMANDS = ("party", "start", "daily", "practice", "race", "tournament")
WAYS = [f"/pelman {name}" for name in COMMANDS]
READ_ONLY = discord.PermissionOverwrite(send_messages=False)
WRITABLE = discord.PermissionOverwrite(send_messages=True)


async def add_bot(club, guild=None):
    backend = club.env.backend
    await club.env.settle()
    joined = guild_create_payload(backend, backend.get_guild((guild or club.guild).id))
    joined.pop("unavailable", None)
    backend.emit("GUILD_CREATE", joined)
    await club.env.settle()


async def test_help_leads_to_every_way_to_play(club):
    answer = (await club.ada.slash(club.channel, "pelman help")).response
    assert all(way in answer.content for way in [*WAYS, "duel"])
    assert len(answer.content.split()) < 60
    assert "52 cards" in text_of(await club.ada.click(answer, label="Table rules"))
    daily = await club.ada.click(answer, label="Play the daily")
    assert control(daily.response, "race_card")


async def test_at_a_table_the_rules_are_that_tables(club):
    await club.deal(matching="zebra")
    answer = await club.say(club.cy, "rules")
    assert all(text in answer for text in ["Zebra", "/pelman help"])


async def test_admins_are_led_to_the_settings(club):
    await add_bot(club)
    assert "/pelman-admin settings" in club.said()[0].content
    assert "/pelman-admin settings" in await club.say(club.mod, "help")
    assert "/pelman-admin" not in await club.say(club.ada, "help")


async def test_choosing_the_announcements_channel_says_that_the_daily_is_on(club):
    assert "The daily is on" in await settings(club, announcements="games")
    assert "The daily is on" not in await settings(club, announcements="none")


@pytest.mark.parametrize(
    ("text", "answered"),
    [
        ("{bot} how do I play?", True),
        ("{bot}, hi", True),
        ("{bot} a1", False),
        ("{bot} flip a1", False),
        ("I like {bot}", False),
        ("{bo} {bot} is fun", False),
    ],
)
async def test_a_message_that_starts_with_the_mention_and_is_no_move_gets_help(
    club, text, answered
):
    await club.deal()
    await club.cy.send(club.channel, text.format(bot=club.env.bot.user.mention, bo=club.bo.mention))
    assert any("/pelman rules" in each.content for each in club.said()) == answered


async def test_the_aim_is_said_until_the_first_card_is_turned(club):
    await club.lobby()
    assert "Find the pairs" in club.board().content
    await club.press(club.ada, "deal")
    assert "Find the pairs" in club.board().content
    await club.tap("A1")
    assert "Find the pairs" not in club.board().content


async def test_a_new_server_is_greeted_once_in_a_channel_that_allows_it(club):
    second = club.guild.create_text_channel("second")
    await club.deny("send_messages")
    await add_bot(club)
    await club.restart()
    [greeting] = club.said(second)
    assert all(way in greeting.content for way in WAYS)
    assert club.said() == []


@pytest.mark.usefixtures("hidden_channel")
async def test_the_greeting_goes_where_members_can_write(club):
    guild = club.env.create_guild()
    staff = guild.create_role("Staff", permissions=discord.Permissions(kick_members=True))
    members, bot = guild.create_role("Members"), guild.roles[club.env.bot.user.name]
    closed = {guild.default_role: READ_ONLY, bot: WRITABLE}
    rules = guild.create_text_channel("rules")
    welcome = guild.create_text_channel("welcome", overwrites=closed | {staff: WRITABLE})
    passed_over = [rules, welcome, guild.create_news_channel("news")]
    passed_over.append(guild.create_text_channel("hidden"))
    named = {"rules_channel_id": rules.id, "system_channel_id": welcome.id}
    club.env.backend.edit_guild(guild.id, named)
    verified = guild.create_text_channel("verified", overwrites=closed | {members: WRITABLE})
    await add_bot(club, guild)
    assert len(club.said(verified)) == 1

    chat = guild.create_text_channel("chat")
    await add_bot(club, guild)
    assert len(club.said(chat)) == len(club.said(verified)) == 1
    assert not any(map(club.said, passed_over))


async def test_the_greeting_opens_a_table_with_the_servers_defaults(club):
    await settings(club, defaults="quick")
    await add_bot(club)
    [greeting] = club.said()
    await club.ada.click(greeting, label="Open a table")
    assert "16 cards" in club.board().content
    assert "already open" in text_of(await club.bo.click(greeting, label="Open a table"))


async def test_the_greeting_starts_a_party(club):
    await add_bot(club)
    await club.ada.click(club.said()[0], label="Start a party")
    assert "Start" in labels_of(club.board())


async def test_only_an_admin_has_the_daily_posted_here(club):
    await add_bot(club)
    [greeting] = club.said()
    assert "Manage Server" in text_of(await club.ada.click(greeting, label="Post the daily here"))
    assert "`announcements: none`" in await settings(club)
    await club.mod.click(greeting, label="Post the daily here")
    assert f"`announcements:` {club.channel.mention}" in await settings(club)
    assert club.said()[0].content == greeting.content
    assert control(club.said()[-1], "daily") and len(club.said()) == 2
