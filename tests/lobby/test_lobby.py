import discord
import pytest
from simcord.backend.errors import SetupError

from bot.game.options import RANGES
from tests.club import control, labels_of, text_of


async def test_a_lobby_shows_its_rules_its_seats_and_the_table(club):
    await club.lobby(club.ada, club.bo, matching="zebra", rounds=3)
    lobby = club.board()
    for words in [
        club.ada.mention,
        "2 of 12 seats: Ada · Bo",
        "52 cards",
        "opposite colours",
        "3 rounds",
    ]:
        assert words in lobby.content
    assert labels_of(lobby) == ["Join", "Leave", "Deal", "Options", None]
    assert club.alt() == "Face up: none. Face down: A1-A13, B1-B13, C1-C13, D1-D13."


async def test_a_channel_has_one_table_and_each_channel_its_own(club):
    other = club.guild.create_text_channel("more")
    await club.deal(club.ada, club.bo, pack="mini")
    assert "already on here" in await club.say(club.cy, "start")
    await club.lobby(club.cy, club.ada, channel=other)
    assert "already open here" in await club.say(club.bo, "start", other)
    await club.press(club.cy, "deal", other)
    await club.play_out()
    assert len(club.face_down(other)) == 52


async def test_start_offers_the_whole_range_of_each_number(club):
    start = club.env.bot.tree.get_command("pelman").get_command("start")
    numbers = [p for p in start.parameters if p.type is discord.AppCommandOptionType.integer]
    assert {p.name: (p.min_value, p.max_value) for p in numbers} == RANGES


async def test_there_are_no_commands_outside_servers(club):
    with pytest.raises(SetupError):
        await club.env.create_user("Di").slash("pelman start")


async def test_only_the_host_changes_the_options(club):
    await club.lobby()
    before = club.board().content
    assert text_of(await club.press(club.bo, "options")) == "Only the host can do that."
    assert text_of(await club.bo.select(club.board(), ["quick"])) == "Only the host can do that."
    assert club.board().content == before


async def test_after_two_minutes_without_the_host_any_seated_player_deals(club):
    await club.lobby(club.ada, club.bo, pack="mini")
    await club.wait(100)
    assert "you can in 20 seconds" in text_of(await club.press(club.bo, "deal"))
    await club.press(club.ada, "options")
    await club.wait(119)
    assert "The host deals" in text_of(await club.press(club.bo, "deal"))
    await club.wait(2)
    await club.press(club.cy, "deal")
    assert control(club.board(), "deal")
    await club.press(club.bo, "deal")
    assert len(club.cards()) == 16


async def test_a_new_host_has_two_minutes_of_their_own(club):
    await club.lobby(club.ada, club.bo, club.cy)
    await club.wait(200)
    await club.press(club.ada, "leave")
    assert "The host deals" in text_of(await club.press(club.cy, "deal"))


async def test_a_shape_that_an_absent_host_never_drew_becomes_a_grid(club):
    await club.lobby(layout="custom", pack="mini")
    await club.wait(121)
    await club.press(club.bo, "deal")
    assert club.dealt()[0].layout == "grid"


async def test_the_hosts_role_passes_on_and_an_empty_lobby_closes(club):
    await club.lobby()
    await club.press(club.ada, "leave")
    assert club.bo.mention in club.board().content
    await club.say(club.bo, "leave")
    assert "Everyone left" in club.said()[-1].content
    assert await club.say(club.cy, "start") == "Your table is open."


async def test_twelve_seats_and_no_more(club):
    await club.lobby(computers=10)
    assert "12 seats" in await club.say(club.cy, "join")
    panel = (await club.press(club.ada, "options")).response
    await club.ada.click(panel, label="Add computer")
    assert "12 seats" in panel.content
    assert "already have a seat" in await club.say(club.bo, "join")


async def test_a_kicked_player_stays_out_even_after_a_restart(club):
    await club.lobby(club.ada, club.bo, club.cy)
    assert "Only the host or a moderator" in await club.say(club.bo, "kick", player=club.cy)
    await club.say(club.ada, "kick", player=club.bo)
    await club.say(club.mod, "kick", player=club.cy)
    assert "1 of 12 seats" in club.board().content
    await club.restart()
    assert "can't rejoin" in text_of(await club.press(club.bo, "join"))


async def test_the_host_or_a_moderator_stops_a_lobby(club):
    for stopper in (club.ada, club.mod):
        await club.lobby()
        assert "Only the host or a moderator" in await club.say(club.bo, "stop")
        await club.say(stopper, "stop")
        assert not club.boards()


@pytest.mark.parametrize("offline", [False, True])
async def test_a_lobby_closes_fifteen_minutes_after_the_last_join(club, offline):
    await club.lobby(club.ada)
    await club.wait(14 * 60)
    await club.press(club.bo, "join")
    await (club.restart(downtime=901) if offline else club.wait(901))
    assert "within 15 minutes" in club.said()[-1].content
    assert await club.say(club.cy, "start") == "Your table is open."


async def test_nobody_joins_after_the_deal(club):
    await club.deal()
    assert "already been dealt" in await club.say(club.cy, "join")


async def test_presets_and_the_compact_button(club):
    await club.lobby(computers=1)
    await club.ada.select(club.board(), ["marathon"])
    assert "104 cards in a grid" in club.board().content
    panel = (await club.press(club.ada, "options")).response
    await club.ada.click(panel, label="Compact")
    assert "104 cards in compact rows" in club.board().content
    await club.ada.select(club.board(), ["zebra"])
    assert "52 cards in compact rows" in club.board().content
    for name in ("quick", "classic"):
        await club.ada.select(club.board(), [name])
    assert "52 cards in compact rows" in club.board().content
    assert "1 computer" in club.board().content
    await club.ada.click(panel, label="Remove computer")
    assert "computer" not in club.board().content


async def test_the_panel_changes_options_and_explains_a_refusal(club):
    await club.lobby()
    panel = (await club.press(club.ada, "options")).response

    async def choose(option, value):
        await club.ada.select(panel, [option], custom_id=control(panel, "option"))
        await club.ada.select(panel, [value], custom_id=control(panel, "value"))

    await choose("pack", "pictures")
    await choose("pairs", "6")
    await club.ada.select(panel, ["jokers"], custom_id=control(panel, "option"))
    await choose("matching", "zebra")
    assert "Use `matching: rank`" in panel.content
    await club.press(club.ada, "deal")
    assert len(club.face_down()) == 14
    assert club.boards() == club.channel.history(viewer=club.ada)[-1:]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"pack": "pictures", "matching": "zebra"}, "`matching: rank`"),
        ({"pack": "pictures", "decks": 2}, "`pairs: 36`"),
        ({"pairs": 8}, "`pack: pictures`"),
        ({"mode": "show", "one_flip": True}, "`one_flip: false`"),
        ({"mode": "show", "layout": "heart"}, "`layout: compact`"),
        (
            {"decks": 3, "layout": "circle"},
            "156 cards, and `layout: circle` holds 108. Use `decks: 2`",
        ),
    ],
)
async def test_senseless_options_are_refused_with_the_nearest_that_work(club, options, advice):
    assert advice in await club.say(club.ada, "start", **options)
    assert not club.said()


async def test_a_custom_drawing_is_counted_and_never_lost(club):
    form = await club.ada.slash(club.channel, "pelman start", layout="custom", pack="mini")
    assert "Press **Draw shape** first" in text_of(await club.press(club.ada, "deal"))
    short = "#....#\n######\n######"
    refusal = await club.ada.submit_modal(form, {"drawing": short})
    assert "2 cards short of 16" in text_of(refusal)

    await club.restart()
    panel = (await club.press(club.ada, "options")).response
    for message in (refusal.response, club.board(), panel):
        form = await club.ada.click(message, custom_id=control(message, "draw"))
        assert form.modal["components"][0]["component"]["value"] == short
    await club.ada.submit_modal(form, {"drawing": short + "\n..##.."})
    panel = (await club.press(club.ada, "options")).response
    form = await club.ada.click(panel, label="Draw shape")
    assert form.modal["components"][0]["component"]["value"].endswith("\n..##")
    await club.press(club.ada, "deal")
    assert club.alt() == "Face up: none. Face down: A1-A2, B1-B6, C1-C6, D1-D2."
    await club.play_out(misses=2)


async def test_threads_let_one_channel_host_several_games(club):
    for host in (club.ada, club.bo):
        await club.say(host, "start", thread=True, pack="mini")
    first, second = club.channel.threads
    assert first.mention in "".join(message.content for message in club.said())
    await club.say(club.cy, "join", first)
    await club.press(club.ada, "deal", first)
    await club.play_out(first)
    await club.press(club.cy, "rematch", first)
    assert "1 of 12 seats: Cy" in club.board(first).content
    assert "1 of 12 seats: Bo" in club.board(second).content
    assert len(club.channel.threads) == 2


async def test_a_missing_permission_is_named_before_a_table_opens(club):
    await club.deny("send_messages")
    assert "Send Messages" in await club.say(club.ada, "start")
    await club.deny("create_public_threads")
    assert "Create Public Threads" in await club.say(club.ada, "start", thread=True)
    assert not club.said()


async def test_a_member_who_may_not_create_threads_gets_none_from_the_bot(club):
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = club.guild.create_text_channel("quiet", overwrites={club.ada: no_threads})
    assert "may not create threads" in await club.say(club.ada, "start", channel, thread=True)
    assert not channel.threads


async def test_the_deal_takes_the_lobbys_private_messages_away(club):
    await club.lobby(club.ada, turn_seconds=120)
    await club.say(club.bo, "join")
    await club.ada.select(club.board(), ["quick"])
    await club.press(club.ada, "options")
    await club.press(club.ada, "deal")
    for member in (club.ada, club.bo):
        assert club.channel.history(viewer=member) == [club.board()]
