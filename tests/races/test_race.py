"""A race's public message, its clock and its result."""

import re

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.discord_ui.connection import heartbeat
from bot.game.cards import PICTURES
from bot.races.store import standings
from bot.races.text.public import result_text
from bot.text.catalogue import LANGUAGES, Words
from tests.club import labels_of, text_of
from tests.languages.proofreading import length
from tests.packs.lists import add
from tests.races.racer import Racer, flips, join, names, notified, par, played, start_race
from tests.standings.history import press
from tests.standings.seasons import settings


def over(race):
    return "Rematch" in labels_of(race())


def edits(club):
    return sum(r.method == "PATCH" and "/channels" in r.path for r in club.env.http_requests)


async def test_fewest_turns_wins_then_who_was_quicker_then_pairs_taken(club):
    race, di, ed = await start_race(club, pairs=6), club.member("Di"), club.member("Ed")
    await (await join(club, club.ada, race)).finish(lose=1)
    for member, seconds in ((club.bo, 15), (club.cy, 5)):
        racer = await join(club, member, race)
        await club.wait(30)
        await racer.move()
        await club.wait(seconds)
        await racer.finish()
    await (await join(club, ed, race)).move()
    watcher = await join(club, club.mod, race)
    slow = await join(club, di, race)
    await slow.take(2)
    await club.wait(219)
    assert not over(race)
    first_id = race().id
    await club.wait(2)
    text = race().content
    assert club.said() == [race()] and race().id != first_id and notified(club) == [club.cy.id]
    assert f"<@{club.cy.id}> wins the race" in text and f"Par {par(club)}" in text
    assert names(text) == [
        ("🥇", "Cy"), ("🥈", "Bo"), ("🥉", "Ada"), ("` 4`", "Di"), ("` –`", "Ed"),
    ]  # fmt: skip
    assert re.findall(r"\d:\d\d", text) == ["0:05", "0:15", "0:00"] and "2/6" in text
    assert "5 players" in text and "Time ran out" not in watcher.text
    [picture] = race().attachments
    assert picture.description.startswith(f"The podium: 1. Cy ({par(club)} turns); 2. Bo")
    assert "Time ran out" in slow.text and slow.labels == ["Rematch", "Practice", "Standings"]
    for table in ("totals", "scores", "results", "solos", "tables", "games", "live_races"):
        assert club.sql(f"SELECT * FROM {table}") == []


async def test_progress_is_shown_a_few_times_a_minute_and_gives_nothing_away(club):
    race = await start_race(club, pairs=12)
    await club.wait(60)
    assert edits(club) == 0 and "0/12" not in race().content  # its starter is no racer yet
    ada, seen = await join(club, club.ada, race), set()
    for _ in range(30):
        await ada.move()
        await club.wait(2)
        seen.add(race().content)
    assert edits(club) <= 6 < 2 * len(seen)
    await ada.finish()
    await club.wait(15)
    assert f"🥇 **Ada** · {par(club)} turns · 1:00" in race().content
    words = set(re.findall(r"\w+", " ".join([*seen, race().content]).lower()))
    assert not words & {*PICTURES, "par"}


async def test_a_tap_or_play_after_the_end_shows_the_result(club):
    race = await start_race(club, minutes=20)
    ada = await join(club, club.ada, race)
    await ada.take(1)
    await club.wait(20 * 60 + 1)  # the token has expired, so the board could not be changed
    assert ada.playing and "The race is over" in race().content and "1/4" in race().content
    await club.restart()
    await ada.move()
    assert "Time ran out" in ada.text and "1/4 👈" in ada.text and flips(club) == 0


async def test_time_offline_extends_a_race(club):
    race = await start_race(club, minutes=2)
    ada = await join(club, club.ada, race)
    await ada.take(1)
    await club.wait(40)
    await club.restart(downtime=3600)
    ends_at = int(re.search(r"<t:(\d+)", race().content)[1])
    assert abs(ends_at - club.env.now().timestamp() - 80) <= 1
    await club.wait(79)
    await ada.finish()
    assert not over(race)
    await club.wait(2)
    assert "wins the race" in race().content and len(club.said()) == 1


async def test_the_clock_stops_while_its_server_has_an_outage(club):
    race = await start_race(club, minutes=1)
    await club.wait(30)
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.settle()
    await club.wait(600)
    backend.emit("GUILD_CREATE", dict(guild_create_payload(backend, backend.guilds[club.guild.id])))
    await club.env.settle()
    await club.wait(29)
    assert not over(race)
    await club.wait(2)
    assert "The race is over" in race().content


async def test_a_gateway_that_is_silent_at_the_end_adds_a_minute(club, monkeypatch):
    answers = iter([False, True])

    async def is_alive(*_):
        return next(answers)

    monkeypatch.setattr(heartbeat, "is_alive", is_alive)
    race = await start_race(club, minutes=1)
    await club.wait(119)
    await (await join(club, club.ada, race)).finish()
    await club.wait(2)
    assert "wins the race" in race().content


async def test_everyone_who_presses_rematch_joins_one_new_race(club):
    race = await start_race(club, minutes=1, pairs=5)
    await club.wait(61)
    async with club.together():
        answers = [await press(each, race(), "Rematch") for each in (club.ada, club.bo)]
    assert [len(labels_of(each.response)) for each in answers] == [11, 11]
    assert club.sql("SELECT minutes, count(DISTINCT deal) FROM races") == [(1, 2)]
    assert len(club.said()) == 2


async def test_a_member_may_have_five_races_open(club):
    for minutes in (1, 5, 5, 5, 5):
        await start_race(club, minutes=minutes)
    assert "already have 5 races" in await club.say(club.ada, "race", minutes=5)
    await start_race(club, club.bo)
    await club.wait(61)
    await start_race(club)
    assert len(club.said()) == club.sql("SELECT count(*) FROM races")[0][0] == 7


async def test_a_pack_must_exist_and_give_each_card_one_partner(club):
    assert "one partner" in await club.say(club.ada, "race", pack="mini")
    for command in ("race", "practice"):
        assert "from: `pictures`, `emoji`." in await club.say(club.ada, command, pack="dinosaurs")
    offered = await club.ada.autocomplete(club.channel, "pelman race", "pack", "")
    assert [each["value"] for each in offered] == ["pictures", "emoji"]
    assert club.said() == []


async def test_a_race_needs_permission_to_post_and_goes_on_if_it_loses_it(club):
    await club.deny("send_messages")
    assert "Send Messages" in await club.say(club.ada, "race")
    await club.deny()
    race = await start_race(club, minutes=1)
    ada = await join(club, club.ada, race)
    await club.deny("view_channel")
    await ada.finish()
    await club.wait(180)
    await club.deny()
    await club.wait(60)
    assert "wins the race" in race().content


async def test_a_deleted_message_is_posted_again_and_a_deleted_channel_ends_the_race(club):
    race = await start_race(club)
    ada = await join(club, club.ada, race)
    await club.mod.delete(race())
    await club.wait(15)
    assert len(club.said()) == 1
    await ada.take(1)
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(30)
    assert club.sql("SELECT ended FROM races") == [(1,)]
    assert club.sql("SELECT * FROM live_races") == club.sql("SELECT * FROM tables") == []


async def test_the_result_of_500_racers_fits_and_every_place_can_be_seen(club):
    race = await start_race(club, minutes=1)
    ada = await (await join(club, club.ada, race)).finish(lose=2)
    many = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499) "
    club.sql(
        many + "INSERT INTO members SELECT guild_id, i, ?, ? || i FROM n, races", "*" * 32, "_" * 29
    )
    club.sql(
        many + "INSERT INTO attempts (id, race_id, guild_id, user_id, started_at, pairs,"
        " finished_at, seconds, turns, marks) SELECT -i, id, guild_id, i, 0, 4, i, i,"
        " par, substr('pppppppppp', 1, par) FROM n, races"
    )
    stored = club.env.bot.services.races.live[1].race
    await club.wait(61)
    assert "500 players" in race().content
    page = await standings.page(club.env.bot.services.db, stored)
    winners = [attempt.person for _, attempt in page.entries]
    assert max(length(result_text(Words(each), page, winners)) for each in LANGUAGES) <= 2000

    await ada.press(race(), "Standings")
    assert "`500` **Ada**" in ada.text and "Page 1 of 50" in ada.text
    assert "`11`" in text_of(await press(club.ada, ada.message, "Next"))


async def test_it_starts_with_its_starters_board_and_names_them(club):
    ada = await Racer(club, club.ada).run("race")
    assert ada.playing and ada.message.ephemeral and "Find the pairs" in ada.text
    [message] = club.said()
    assert "**Ada** started a race" in message.content and "Race · ends <t:" in message.content


async def test_with_no_options_the_command_opens_the_race_that_is_running_here(club):
    await start_race(club)
    bo = await (await Racer(club, club.bo).run("race")).finish()
    assert "a perfect game" in (await bo.run("race")).text and len(club.said()) == 1
    await club.say(club.bo, "race", club.guild.create_text_channel("other"))
    assert club.sql("SELECT count(*) FROM races") == [(2,)]


@pytest.mark.parametrize(
    ("default", "removed", "pack"),
    [("spanish", False, "spanish"), ("spanish", True, "pictures"), ("mini", False, "pictures")],
)
async def test_it_takes_the_servers_default_pack_if_it_can(club, default, removed, pack):
    await add(club)
    await settings(club, defaults=f"pack: {default}")
    if removed:
        club.sql("DELETE FROM packs")
    for command in ("race", "practice"):
        assert (await Racer(club, club.ada).run(command)).playing
    assert club.sql("SELECT options ->> 'pack' FROM races") == [(pack,)] * 2


async def test_a_board_shows_its_place_so_far_from_its_first_pair(club):
    race = await start_race(club, pairs=6)
    ada, bo = await join(club, club.ada, race), await join(club, club.bo, race)
    await ada.tap("A1")
    assert "Place" not in ada.text
    await ada.take(1)
    await bo.take(2)
    assert "Place" not in ada.text and "Place 1 of 2" in bo.text
    await club.wait(5)
    await club.restart()
    await ada.move()
    assert "Place 2 of 2" in ada.text


async def test_a_result_gives_no_medal_early_and_is_corrected_when_it_loses_first_place(club):
    race = await start_race(club)
    ada = await (await join(club, club.ada, race)).finish(lose=1)
    assert names(ada.text) == [("` 1`", "Ada")] and "Places at <t:" in ada.text
    assert ada.labels == ["Review", "Practice", "Standings"]
    await (await join(club, club.bo, race)).finish()
    assert names(ada.text) == [("` 1`", "Bo"), ("` 2`", "Ada")]


async def test_an_equal_but_quicker_latecomer_takes_first_place_in_a_private_result_too(club):
    race = await start_race(club)
    ada = await join(club, club.ada, race)
    await ada.move()
    await club.wait(20)
    await ada.finish()
    await played(club, club.bo, race)
    assert names(ada.text) == [("` 1`", "Bo"), ("` 2`", "Ada")]


async def test_time_offline_is_not_part_of_a_players_time(club):
    race = await start_race(club)
    ada = await join(club, club.ada, race)
    await ada.move()
    await club.restart(downtime=3600)
    await club.wait(7)
    assert "(par) · 0:07" in (await ada.finish()).text


async def test_it_says_how_many_are_playing(club):
    race = await start_race(club)
    await played(club, club.bo, race)
    for number in range(7):
        racer = await join(club, club.member(f"R{number}"), race)
        await racer.move()
    await club.wait(15)
    assert "🟢 **7** playing · ✅ 1 finished" in race().content and "8 players" in racer.text
    assert len(names(race().content)) == 5 and "Standings" in labels_of(race())


@pytest.mark.parametrize(("length", "moves"), [({"minutes": 5}, True), ({"days": 1}, False)])
async def test_a_short_races_message_moves_below_the_chat(club, length, moves):
    race = await start_race(club, **length)
    first = race().id
    for number in range(16):
        await club.cy.send(club.channel, "hello")
        if number == 2:
            await club.wait(15)
            assert race().id == first
    await club.wait(15)
    assert (club.channel.history()[-1].id == race().id) == moves and len(club.said()) == 1


async def test_races_do_not_keep_moving_below_each_other(club):
    for _ in range(5):
        await start_race(club, minutes=5)
    await club.deal()
    before = [each.id for each in club.said()]
    await club.wait(25)
    assert [each.id for each in club.said()][:5] == before[:5]
