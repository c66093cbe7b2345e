"""`/pelman leaderboard`, `/pelman stats` and seasons, as members use them."""

from io import BytesIO

import pytest
from PIL import Image

from bot.discord_ui.message import Post, button
from bot.game.actions import Flip
from bot.game.seats import Person
from bot.standings.store import scores
from bot.standings.store.rankings import Competition
from tests.club import text_of
from tests.playing import flip_of
from tests.standings.history import ask, button_on, menu_on, pick, press, sit, won
from tests.standings.seasons import close_season, offline_until


async def lines(club, member, **options):
    return (await club.say(member, "leaderboard", **options)).splitlines()


async def test_a_game_at_the_table_reaches_the_summary_and_the_boards(club):
    await club.deal(pack="mini")
    winner = club.mover()
    loser = club.bo if winner is club.ada else club.ada
    await club.play_out(misses=6)
    assert club.board().content.startswith(f"## 🏆 **{winner.name}** wins!")
    assert await lines(club, loser) == [
        "### Most points · All time",
        f"🥇 **{winner.name}** · 8 points",
        f"` 2` **{loser.name}** · 0 points 👈",
    ]
    assert f"🥇 **{winner.name}** · 1 win" in await lines(club, loser, by="wins", period="month")


@pytest.mark.parametrize("by", ["points", "wins", "rating", "recall", "solo"])
async def test_an_empty_board_says_how_to_get_on_it_whatever_other_servers_do(club, by):
    await won(club, club.ada, club.bo, guild=club.env.create_guild().id)
    text = await club.say(club.ada, "leaderboard", by=by)
    assert "Nobody is here yet" in text and "/pelman start" in text and "Ada" not in text


async def test_pages_share_places_and_always_show_the_caller(club):
    """Twelve have 8 points, so their tie crosses a page. Ada is the last of twelve with none."""
    for n in range(1, 13):
        loser = club.ada if n == 12 else Person(100 + n, f"Loser {n}")
        await won(club, Person(n, f"Winner {n}"), loser)
    message = await ask(club, club.ada, "pelman leaderboard")
    first = message.content.splitlines()
    assert first[1:11] == [f"🥇 **Winner {n}** · 8 points" for n in range(1, 11)]
    assert first[11:] == ["⋯", "`13` **Ada** · 0 points 👈", "-# Page 1 of 3"]
    assert button_on(message, "Previous").disabled and not message.ephemeral

    await club.restart()
    second = (await press(club.ada, message, "Next")).response
    assert second.id == message.id
    assert second.content.splitlines()[2:4] == [
        "🥇 **Winner 12** · 8 points",
        "`13` **Loser 1** · 0 points",
    ]
    last = (await press(club.ada, second, "My place")).response
    assert last.content.endswith("`13` **Ada** · 0 points 👈\n-# Page 3 of 3")
    assert "⋯" not in last.content and button_on(last, "Next").disabled

    copy = (await press(club.bo, last, "Previous")).response
    assert copy.ephemeral and "Page 2 of 3" in copy.content and "👈" not in copy.content
    assert club.said()[-1].content == last.content


async def test_a_rating_takes_a_place_after_five_games(club):
    await won(club, club.cy, club.mod)
    for _ in range(4):
        await won(club, club.ada, club.bo)
    assert "` –` **Ada** · 1100?" in await lines(club, club.cy, by="rating")
    await won(club, club.ada, club.bo)
    board = await lines(club, club.cy, by="rating")
    assert board[1] == "🥇 **Ada** · 1100"
    assert board[2].startswith("🥈 **Bo** · 8")
    assert board[3] == "` –` **Cy** · 1041? 👈"


async def test_recall_ranks_only_after_twenty_chances(club):
    async def neglect_a_pair(times):
        """Each passes it by so many times, and then Ada takes it."""
        table = await sit(club, club.ada, club.bo)
        cards = table.game.deal.cards
        a, b, *_ = [i for i, card in enumerate(cards) if card.rank == cards[0].rank]
        other = next(i for i, card in enumerate(cards) if card.rank != cards[0].rank)
        for first, second in [(a, other), (other, b), *[(a, other)] * 2 * times, (a, b)]:
            await table.do(flip_of(table.game, first, second))
        await table.clear()

    await neglect_a_pair(15)
    assert "Bo has had 15." in await club.say(club.bo, "leaderboard", by="recall")
    await neglect_a_pair(5)
    board = await lines(club, club.bo, by="recall")
    assert board[1].startswith("🥇 **Ada**")
    assert board[2] == "` 2` **Bo** · 0% (0 of 20) 👈"


async def test_solo_ranks_by_turns_and_then_time(club):
    for member, misses, millis in ((club.ada, 1, 900), (club.bo, 0, 75_400), (club.cy, 0, 9000)):
        table = await sit(club, member, pack="standard")
        await table.play("-" * misses)
        await table.do(Flip(0, flip_of(table.game, 0).labels, millis))
        await table.clear()
    assert (await lines(club, club.mod, by="solo"))[1:4] == [
        "🥇 **Cy** · 26 turns in 0:09.0",
        "🥈 **Bo** · 26 turns in 1:15.4",
        "🥉 **Ada** · 27 turns in 0:00.9",
    ]


async def test_names_stay_text_and_outlast_membership(club):
    rogue = club.member("@everyone **x**")
    await won(club, rogue, Person(5, "שלום\u202e\nhttp://a.b"))
    club.guild.remove_member(rogue)
    message = await ask(club, club.ada, "pelman leaderboard")
    _, first, second, _ = message.content.splitlines()
    assert "@\u200beveryone \\*\\*x\\*\\*" in first and not message.message.mention_everyone
    assert "\u2068שלום" in second and "\u202e" not in second and "http://" not in second


async def test_stats_give_the_record_a_picture_and_the_head_to_head(club):
    for players in ((club.ada, club.bo), (club.ada, club.bo), (club.bo, club.ada)):
        await won(club, *players)
    message = await ask(club, club.bo, "pelman stats", player=club.ada)
    for told in (
        "### Ada",
        "?** · 2 games to go",
        "\n🟩\xa02\xa0won · ⬜\xa01\xa0lost",
        "**16 points** in 3 rounds",
        "Best game: 8 points",
        "Longest run: 8 pairs",
        "⚔️ Bo **1–2** Ada",
    ):
        assert told in message.content
    assert Image.open(BytesIO(club.picture(message))).format == "PNG"
    assert "In the last 3 games it went from 1000" in message.attachments[0].description
    assert "⚔️" not in await club.say(club.ada, "stats")
    assert "Cy and Ada: no games yet" in await club.say(club.cy, "stats", player=club.ada)
    assert "Cy has no record" in await club.say(club.cy, "stats")

    await club.deny("attach_files")
    plain = await ask(club, club.ada, "pelman stats")
    assert "16 points" in plain.content and not plain.attachments


async def test_closing_a_season_crowns_its_leaders_and_deletes_nothing(club):
    await won(club, club.ada, club.bo)
    await won(club, club.cy, club.bo)
    closing = await close_season(club)
    assert f"**<@{club.ada.id}>** and **<@{club.cy.id}>** win season 1!" in closing.content
    assert not closing.ephemeral
    assert "stays open" in (await ask(club, club.mod, "pelman-admin season")).content

    await won(club, club.bo, club.ada)
    assert "🥇 **Ada** · 8 points" in await lines(club, club.mod)
    assert "Champion of season 1" in await club.say(club.ada, "stats")
    current = await ask(club, club.ada, "pelman leaderboard", period="season")
    assert "Season 2\n🥇 **Bo** · 8 points" in current.content
    for result in (
        await pick(club.ada, current, "leaderboard_period", "Season 1"),
        await press(club.ada, closing, "Final standings"),
    ):
        assert "Champions: **Ada** and **Cy**" in text_of(result)


@pytest.mark.parametrize("command", ["season", "export"])
async def test_being_shown_an_admin_command_is_not_enough(club, command):
    await won(club, club.ada, club.bo)
    for group in await club.env.bot.tree.fetch_commands():
        club.guild.set_command_permissions(group, {club.ada: True})
    answer = await ask(club, club.ada, f"pelman-admin {command}")
    assert "Manage Server" in answer.content and not answer.attachments
    assert club.sql("SELECT * FROM seasons") == []


async def test_a_forgotten_champion_promotes_nobody_and_a_closed_season_invites_nobody(club):
    await won(club, club.ada, club.bo)
    closing = await close_season(club)
    await press(club.ada, await ask(club, club.ada, "pelman forget"), "Delete")
    assert text_of(await press(club.cy, closing, "Final standings")).splitlines() == [
        "### Most points · Season 1",
        "👑 Champion: **Former player**",
        "` 2` **Bo** · 0 points",
        "-# Decided by “Most points”",
        "-# 🛡️ **Mo** closed the season",
    ]


async def test_the_highest_rating_includes_the_first(club):
    await won(club, club.ada, club.bo)
    assert "Highest rating: 1000" in await club.say(club.bo, "stats")


async def played_daily(club, member, points):
    async with club.env.bot.services.db.transaction() as tx:
        now = club.env.now().timestamp()
        await scores.add(tx, club.guild.id, Competition.DAILY, {member.id: points}, now)


def chosen(message):
    menus = (menu_on(message, action) for action in ("leaderboard_by", "leaderboard_period"))
    return [option.label for menu in menus for option in menu.options if option.default]


async def test_it_opens_on_a_board_that_has_people(club):
    async def opened(**options):
        return chosen(await ask(club, club.ada, "pelman leaderboard", **options))

    assert await opened() == ["Most points", "All time"]
    await played_daily(club, club.ada, 7)
    assert await opened() == ["Daily deal", "All time"]
    assert await opened(by="points") == ["Most points", "All time"]
    await won(club, club.ada, club.bo)
    assert await opened() == ["Most points", "All time"]
    await close_season(club)
    await played_daily(club, club.ada, 7)
    assert await opened(period="season") == ["Daily deal", "Season 2"]


async def test_each_menu_keeps_the_others_choice_and_turns_only_its_owners_message(club):
    await won(club, club.ada, club.bo)
    message = await ask(club, club.ada, "pelman leaderboard")
    await club.restart()
    season = (await pick(club.ada, message, "leaderboard_period", "Season 1")).response
    wins = (await pick(club.ada, season, "leaderboard_by", "Most wins")).response
    assert wins.id == message.id and chosen(wins) == ["Most wins", "Season 1"]
    assert wins.content.startswith("### Most wins · Season 1\n🥇 **Ada** · 1 win")

    copy = (await pick(club.bo, wins, "leaderboard_by", "Highest rating")).response
    assert copy.ephemeral and chosen(copy) == ["Highest rating", "Season 1"]
    assert club.said()[-1].content == wins.content


@pytest.mark.parametrize(("last", "oldest"), [(13, "Season 1"), (24, "April 2031")])
async def test_the_oldest_period_can_be_reached_though_a_menu_holds_25(club, last, oldest):
    await offline_until(club, "2031-04-15 12:00")
    await won(club, club.ada, club.bo)
    for number in range(1, 31):
        club.sql("INSERT INTO seasons VALUES (?, ?, 0, 'points', 0)", club.guild.id, number)
    await offline_until(club, "2033-10-15 12:00")
    message = await ask(club, club.ada, "pelman leaderboard")
    for _ in range(5):
        label = menu_on(message, "leaderboard_period").options[last].label
        message = (await pick(club.ada, message, "leaderboard_period", label)).response
    assert chosen(message) == ["Most points", oldest] and "🥇 **Ada**" in message.content


async def test_a_button_from_before_the_menus_still_opens_its_period(club):
    await offline_until(club, "2031-04-15 12:00")
    await won(club, club.ada, club.bo)
    await offline_until(club, "2031-05-15 12:00")
    old = Post("Old", [button("April 2031", "leaderboard", "wins", "2031-04", 1, club.ada.id)])
    await old.send(club.env.bot.get_channel(club.channel.id).send)
    turned = (await press(club.ada, club.said()[-1], "April 2031")).response
    assert chosen(turned) == ["Most wins", "April 2031"] and "🥇 **Ada**" in turned.content
