import re

import discord
import pytest

from bot.text.catalogue import LANGUAGES
from tests.club import control, controls_of, labels_of, text_of
from tests.standings.seasons import settings

EVERYTHING = {
    "language": "de",
    "theme": "four_colour",
    "defaults": "preset: buttons, pack: mini, rounds: 3",
    "channels": "games",
    "timezone": "utc+2",
    "announcements": "games",
    "seasons": "monthly",
    "champion_by": "daily",
    "champion_role": "Champion",
}


@pytest.fixture
def owner(club):
    club.guild.create_role("Champion")
    return club.guild.add_member(club.guild.owner)


async def shown(club, member=None):
    return (await (member or club.mod).slash(club.channel, "pelman-admin settings")).response


def typed_back(text):
    """The options that a member gives when they copy the printed settings."""
    values = {
        name: inside or after.strip()
        for name, inside, after in re.findall(r"^`(\w+): ?([^`]*)`(.*)", text, re.MULTILINE)
    }
    picked = {"true": True, "false": False} | {name: code for code, name in LANGUAGES.items()}
    return {name: picked.get(value, value) for name, value in values.items()}


async def test_default_options_apply_unless_overridden_and_survive_a_restart(club):
    await settings(club, defaults="Pack: pictures; pairs=6, ONE_FLIP yes")
    await club.restart()
    assert "pack: pictures, pairs: 6, one_flip: true" in await settings(club)
    await club.lobby()
    assert "12 cards" in club.board().content
    await club.say(club.ada, "stop")
    await club.lobby(pack="mini")
    assert "16 cards" in club.board().content
    assert "No extra turn" in club.board().content
    assert "`defaults: none`" in await settings(club, defaults="none")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"defaults": "colour: red"}, "no option called colour"),
        ({"defaults": "pack: tarot"}, "Choose from: `standard`, `piquet`"),
        ({"defaults": "preset: slow"}, "one of: classic, quick"),
        ({"defaults": "preset: pictures, matching: zebra"}, "`matching: rank`"),
        ({"defaults": "rounds: 21"}, "from 1 to 20"),
        ({"defaults": "rounds"}, "from 1 to 20"),
        ({"defaults": "jokers: maybe"}, "false, true"),
        ({"defaults": "mode: show, one_flip: true"}, "`one_flip: false`"),
        ({"channels": "#games #nowhere"}, "nowhere"),
        ({"channels": "<#123>"}, "can't find the channel"),
    ],
)
async def test_a_bad_value_is_refused_with_its_cause_and_changes_nothing(club, options, cause):
    before = await settings(club)
    assert cause in await settings(club, ping=False, **options)
    assert await settings(club) == before


async def test_games_start_only_in_the_chosen_channels_and_their_threads(club):
    other = club.guild.create_text_channel("chat")
    await settings(club, channels=club.channel.mention)
    assert club.channel.mention in await club.say(club.ada, "start", other)
    await club.say(club.ada, "start", thread=True)
    [thread] = club.channel.threads
    await club.say(club.ada, "stop", thread)
    assert await club.say(club.ada, "start", thread) == "Your table is open."
    await settings(club, channels="all")
    assert await club.say(club.ada, "start", other) == "Your table is open."


async def test_tidying_and_pings_can_be_turned_off(club):
    await settings(club, tidy=False, ping=False)
    await club.deal(pack="mini")
    await club.wait(40)
    assert club.said() == [club.board()]
    await club.play_out()
    assert len(club.channel.history()) == 8 + 1


async def test_each_server_has_its_own_theme(club):
    guild = club.env.create_guild("Elsewhere")
    channel, host = guild.create_text_channel("games"), club.member("Di", guild)
    await club.lobby(club.ada)
    classic = club.picture()
    await settings(club, theme="high_contrast")
    await club.press(club.bo, "join")
    await club.lobby(host, channel=channel)
    assert club.picture() != classic == club.picture(club.board(channel))


async def test_manage_server_is_checked_even_if_the_command_is_opened_to_all(club):
    command = discord.utils.get(await club.env.bot.tree.fetch_commands(), name="pelman-admin")
    club.guild.set_command_permissions(command, {club.ada: True})
    assert "Manage Server" in await settings(club, club.ada, ping=False)
    assert "`ping: true`" in await settings(club)


@pytest.mark.parametrize("text", ['"pack: mini"', "„pack: mini“", "« pack: mini »", 'pack: "mini"'])
async def test_defaults_may_be_quoted_and_say_what_they_replace(club, text):
    assert "replace" not in await settings(club, defaults="rounds: 3")
    answer = await settings(club, defaults=text)
    assert "`defaults: pack: mini`" in answer and "replaces `defaults: rounds: 3`" in answer


async def test_a_text_channel_is_preferred_and_an_ambiguous_name_is_asked_about(club):
    text, _ = club.guild.create_text_channel("general"), club.guild.create_voice_channel("General")
    assert (await settings(club, channels="general")).endswith(f"` {text.mention}")
    twin = club.guild.create_text_channel("general")
    question = await settings(club, channels="General")
    assert "Which do you mean?" in question and f"{twin.mention} `{twin.id}`" in question
    assert (await settings(club, channels=str(twin.id))).endswith(f"` {twin.mention}")


async def test_a_category_allows_its_channels_and_their_threads(club):
    category = club.guild.create_category("Games Room")
    inside = club.guild.create_text_channel("cards", category=category)
    other = club.guild.create_text_channel("「🎲」dice")
    answer = await settings(club, channels="games room 「🎲」dice")
    assert answer.endswith(f"`channels:` {category.mention} {other.mention}")
    assert "games start in" in await club.say(club.ada, "start")
    await club.say(club.ada, "start", inside, thread=True)
    [thread] = inside.threads
    await club.say(club.ada, "stop", thread)
    await club.say(club.ada, "start", thread)
    assert control(club.board(thread), "deal")


async def test_deleted_channels_are_not_offered_and_block_nothing(club):
    first, second = (club.guild.create_text_channel(name) for name in ("one", "two"))
    await settings(club, channels="one, two")
    club.env.backend.delete_channel(first.id)
    await club.restart()
    assert await club.say(club.ada, "start") == f"In this server, games start in {second.mention}."
    club.env.backend.delete_channel(second.id)
    await club.lobby()
    assert control(club.board(), "deal")
    assert "games can start anywhere" in await settings(club)


async def test_the_longest_settings_fit_in_a_message(club):
    channels = [club.guild.create_text_channel(f"c{n}").mention for n in range(50)]
    assert channels[-1] in await settings(club, channels=" ".join(channels))
    assert channels[-1] in (message := await shown(club)).content
    assert "pelman:setting:channels" not in [each.custom_id for each in controls_of(message)]


async def test_a_change_is_answered_in_one_line(club):
    answer = await settings(club, theme="high_contrast", ping=False)
    assert answer == "✅ Settings saved: `theme: high_contrast` `ping: false`"


async def test_three_changes_have_a_line_each(club):
    heading, *lines = (await settings(club, theme="classic", ping=False, tidy=False)).splitlines()
    assert heading == "✅ Settings saved:"
    assert sorted(lines) == ["`ping: false`", "`theme: classic`", "`tidy: false`"]


async def test_what_is_printed_can_be_typed_back(club, owner):
    first = (await shown(club)).content
    await settings(club, owner, tidy=False, ping=False, **EVERYTHING)
    second = (await shown(club)).content
    assert len(set(first.splitlines()) - set(second.splitlines())) == 11
    for printed in (first, second):
        await settings(club, owner, **typed_back(printed))
        assert (await shown(club)).content == printed


async def test_default_sets_every_text_setting_back(club, owner):
    before = await settings(club)
    await settings(club, owner, **EVERYTHING)
    await settings(club, **dict.fromkeys(EVERYTHING, "default"))
    assert await settings(club) == before


async def test_admins_who_save_at_once_both_keep_their_change(club, owner):
    async with club.together():
        await settings(club, ping=False)
        await settings(club, owner, theme="four_colour")
        await settings(club, defaults="rounds: 2")
    for _ in range(2):
        answer = await settings(club)
        assert all(each in answer for each in ("ping: false", "four_colour", "rounds: 2"))
        await club.restart()


async def test_channels_and_the_role_are_picked_from_menus(club, owner):
    news, role = club.guild.create_text_channel("news"), club.guild.roles["Champion"]
    message = await shown(club, owner)

    async def pick(name, *picked):
        return await owner.select(message, picked, custom_id=f"pelman:setting:{name}")

    await pick("channels", club.channel, news)
    await pick("announcements", news)
    await pick("champion_role", role)
    assert f"`channels:` {club.channel.mention} {news.mention}\n" in message.content
    assert [each.id for each in controls_of(message)[0].default_values] == [
        club.channel.id,
        news.id,
    ]
    assert f"`announcements:` {news.mention}" in message.content
    assert "moderators' powers" in text_of(await pick("champion_role", club.guild.roles["Mods"]))
    await pick("channels")
    assert "`channels: all`" in message.content
    assert f"`champion_role:` {role.mention}" in message.content


async def test_the_settings_offer_to_post_the_daily_here_until_it_is(club):
    message = await shown(club)
    await club.mod.click(message, label="Post the daily here")
    assert f"`announcements:` {club.channel.mention}" in message.content
    assert "Post the daily here" not in labels_of(message)


@pytest.mark.parametrize("option", ["channels", "announcements"])
async def test_a_channel_that_the_bot_cannot_view_is_the_likely_cause(club, hidden_channel, option):
    assert "View Channel" not in await settings(club, **{option: "staff"})
    hidden = await hidden_channel()
    for name in ("staff", "___hidden___"):
        assert "View Channel" in await settings(club, **{option: name})
    assert "View Channel" not in await settings(club, **{option: "<#123>"})
    assert "I need: View Channel" in await settings(club, announcements=hidden.mention)
