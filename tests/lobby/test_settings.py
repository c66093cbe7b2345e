import discord
import pytest

from tests.club import control
from tests.standings.seasons import settings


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
    assert "the classic game" in await settings(club, defaults="none")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"defaults": "colour: red"}, "no option called colour"),
        ({"defaults": "pack: tarot"}, "Choose from: `standard`, `piquet`"),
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
    assert "`ping` on" in await settings(club)


@pytest.mark.parametrize("text", ['"pack: mini"', "„pack: mini“", "« pack: mini »", 'pack: "mini"'])
async def test_defaults_may_be_quoted_and_say_what_they_replace(club, text):
    assert "replace" not in await settings(club, defaults="rounds: 3")
    answer = await settings(club, defaults=text)
    assert "`defaults` pack: mini\n" in answer and "which were: `rounds: 3`" in answer


async def test_a_text_channel_is_preferred_and_an_ambiguous_name_is_asked_about(club):
    text, _ = club.guild.create_text_channel("general"), club.guild.create_voice_channel("General")
    assert f"`channels` {text.mention}\n" in await settings(club, channels="general")
    twin = club.guild.create_text_channel("general")
    question = await settings(club, channels="General")
    assert "Which do you mean?" in question and f"{twin.mention} `{twin.id}`" in question
    assert f"`channels` {twin.mention}\n" in await settings(club, channels=str(twin.id))


async def test_a_category_allows_its_channels_and_their_threads(club):
    category = club.guild.create_category("Games Room")
    inside = club.guild.create_text_channel("cards", category=category)
    other = club.guild.create_text_channel("「🎲」dice")
    answer = await settings(club, channels="games room 「🎲」dice")
    assert f"`channels` {category.mention} {other.mention}\n" in answer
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
