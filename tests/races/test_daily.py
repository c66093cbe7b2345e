"""The daily deal: playing it, sharing it, and the end of its day."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.game.cards import PICTURES
from tests.club import controls_of, labels_of, text_of
from tests.races.racer import Racer, daily, flips, par
from tests.standings.history import button_on, press
from tests.standings.seasons import offline_until, settings

short = pytest.mark.usefixtures("short_dailies")


def marks(text):
    return "".join(re.findall(r"^[🟩⬜🔴…]+$", text, re.MULTILINE))


async def test_one_command_and_one_tap_a_card_lead_to_a_result(club):
    await offline_until(club, "2031-04-15 12:00")
    ada = await Racer(club, club.ada).run()
    assert ada.message.ephemeral and len(ada.labels) == 25 and "Apr 15" in ada.text
    lines = set()
    while ada.playing:
        lines.add(ada.text.count("\n"))
        assert not re.search(r"\bpar\b", ada.text, re.IGNORECASE)
        await ada.move()
    assert len(lines) == 1
    assert f"**{par(club)} turns**: par" in ada.text and "1-day streak · ⭐ 10 points" in ada.text
    assert f"` 1` **Ada** · {par(club)} turns (par) 👈" in ada.text
    assert flips(club) == 2 * par(club) and club.said() == []
    assert not [each for each in club.env.http_requests if each.path.startswith("/channels")]

    again = await Racer(club, club.ada).run()
    assert again.text == ada.text and again.labels == ["Share", "Practice", "Standings"]


async def test_everyone_meets_the_same_cards_wherever_they_tap(club):
    ada, bo = await Racer(club, club.ada).run(), await Racer(club, club.bo).run()
    await ada.tap("A1", "B2")
    await bo.tap("C3", "E4")
    assert list(ada.face_up.values()) == list(bo.face_up.values())


async def test_each_server_and_each_day_has_an_order_of_its_own(club):
    other = club.env.create_guild()
    channel, di = other.create_text_channel("games"), club.member("Di", other)
    await club.say(club.ada, "daily")
    await club.say(di, "daily", channel)
    await club.restart(downtime=26 * 3600)
    await club.say(club.ada, "daily")
    assert club.sql("SELECT count(DISTINCT deal) FROM races") == [(3,)]


@short
async def test_equal_turns_share_a_place_and_only_the_daily_board_gains(club):
    await daily(club, club.ada, lose=2)
    await daily(club, club.bo)
    await Racer(club, club.mod).run()
    cy = await daily(club, club.cy)
    assert re.findall(r"^` (\d)` \*\*(\w+)\*\* · .*\((.+)\)", cy.text, re.MULTILINE) == [
        ("1", "Bo", "par"), ("1", "Cy", "par"), ("3", "Ada", "+2"),
    ]  # fmt: skip
    assert "4 players · 3 finished" in cy.text
    board = await club.say(club.ada, "leaderboard", by="daily")
    assert "**Bo** · 10 points · 🔥 1" in board and "**Ada** · 8 points · 🔥 1" in board
    for by in ("points", "wins", "rating", "recall", "solo"):
        assert "Nobody is here yet" in await club.say(club.ada, "leaderboard", by=by)


async def test_a_shared_result_shows_each_turn_names_no_card_and_offers_play(club):
    ada = await daily(club, club.ada, lose=3)
    share = button_on(ada.message, "Share").custom_id
    async with club.together():
        await ada.click(share)
        await ada.click(share)
    [shared] = club.said()
    grid = marks(shared.content)
    assert (len(grid), grid.count("🟩"), grid.count("🔴")) == (par(club) + 3, 12, 3)
    assert "**Ada**" in shared.content and "(+3)" in shared.content
    assert len(shared.content.splitlines()) <= 5
    assert not any(name in shared.content.lower() for name in PICTURES)
    assert button_on(ada.message, "Shared").disabled
    assert (await Racer(club, club.bo).press(shared)).playing


@short
async def test_a_very_long_game_still_has_a_short_grid(club):
    ada = await daily(club, club.ada, lose=50)
    assert len(marks(ada.text)) == 50 and marks(ada.text).endswith("…") and "⭐ 1 point" in ada.text


@short
async def test_someone_who_may_not_write_in_a_channel_cannot_share_there(club):
    ada = await daily(club, club.ada)
    denied = discord.Permissions(send_messages=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.ada.id, 1, 0, denied))
    assert "can't send messages here" in text_of(await press(club.ada, ada.message, "Share"))
    assert club.said() == []


@short
async def test_the_last_deal_of_a_month_gives_no_lead_in_the_next_monthly_season(club):
    await offline_until(club, "2031-04-30 23:58")
    await settings(club, seasons="monthly", champion_by="daily")
    await daily(club, club.bo)
    ada = await Racer(club, club.ada).run()
    await ada.move()
    await club.wait(5 * 60)
    await (await ada.run()).finish()
    await daily(club, club.cy)
    season = await club.say(club.cy, "leaderboard", by="daily", period="season")
    assert "Season 2" in season and "Cy" in season and "Ada" not in season
    assert "Ada" in await club.say(club.cy, "leaderboard", by="daily")


async def test_a_board_begun_before_midnight_can_be_finished_for_an_hour(club):
    await offline_until(club, "2031-04-30 23:58")
    ada, bo = await Racer(club, club.ada).run(), await Racer(club, club.bo).run()
    await ada.move()
    await offline_until(club, "2031-05-01 00:59")
    await ada.run()
    assert "Apr 30" in ada.text and "closes" in ada.text and len(ada.face_up) == 1
    await ada.finish()
    assert "Apr 30" in ada.text and ada.labels == ["Share", "Play", "Practice", "Standings"]
    assert "May 1" in (await ada.press(ada.message)).text and ada.playing
    assert club.sql("SELECT period FROM scores WHERE period LIKE '%-%'") == [("2031-04",)]

    await club.wait(61)
    await bo.tap("A1")
    assert "Time ran out" in bo.text and "**Ada**" in bo.text and "Play" in bo.labels
    assert club.sql("SELECT count(*) FROM games") == club.sql("SELECT count(*) FROM tables")
    assert club.sql("SELECT count(*) FROM games") == [(1,)]


@short
async def test_the_days_results_are_announced_once(club):
    news = club.guild.create_text_channel("news")
    await offline_until(club, "2031-04-15 12:00")
    await settings(club, announcements=f"<#{news.id}>", channels=f"<#{club.channel.id}>")
    await daily(club, club.ada, lose=1)
    await daily(club, club.bo)
    await offline_until(club, "2031-04-16 00:59")
    assert club.said(news) == []
    await club.wait(61)
    await offline_until(club, "2031-04-16 02:00")
    [post] = club.said(news)
    assert re.search(r"Apr 15\n🥇 \*\*Bo.*\n🥈 \*\*Ada.*\(\+1\)", post.content)
    assert labels_of(post) == ["Play", "Review", "Practice"]
    cy = await Racer(club, club.cy).press(post)
    assert "Apr 16" in cy.text and "Find the pairs" in cy.text
    await press(club.cy, (await cy.finish()).message, "Share")  # `channels` leaves this one out
    assert "**Cy**" in club.said(news)[-1].content
    await settings(club, announcements=f"<#{club.channel.id}>")
    assert "games start in" in text_of(await press(club.bo, post, "Play"))


async def test_it_starts_only_in_the_channels_that_the_server_allows(club):
    other = club.guild.create_text_channel("other")
    await settings(club, channels=f"<#{other.id}>")
    for command in ("daily", "race"):
        assert f"<#{other.id}>" in await club.say(club.ada, command)
    assert club.sql("SELECT * FROM races") == []


@pytest.mark.parametrize("locale", ["es-ES", "pt-BR", "de", "fr", "ja"])
@short
async def test_the_board_and_the_result_are_in_the_players_language(club, locales, locale):
    english = await daily(club, club.ada)
    member = club.member("Di")
    locales[member.id] = locale
    di = await Racer(club, member).run()
    rules = text_of(await di.click(controls_of(di.message)[-1].custom_id))
    assert "fewest turns" not in di.text and "**" in rules and "memory" not in rules
    await di.finish()
    assert not set(di.labels) & set(english.labels) and "streak" not in di.text
