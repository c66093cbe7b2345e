"""Ways in which an admin might win a season by their powers, and does not."""

import discord
import pytest

from tests.club import text_of
from tests.records.deleting import forget, remove
from tests.standings.history import ask, press, won
from tests.standings.seasons import close_season, offline_until, settings

HOUR = 60 * 60


@pytest.fixture
async def news(club):
    """Monthly seasons, late on the last morning of April."""
    news = club.guild.create_text_channel("news")
    await offline_until(club, "2031-04-30 11:00")
    await settings(club, seasons="monthly", announcements=news.mention)
    return news


def champions(club, news):
    return [each.content for each in club.said(news) if "👑" in each.content]


async def wins(club, *winners):
    for winner in winners:
        await won(club, winner, club.cy)


async def remove_as(club, admin, player):
    await press(admin, await ask(club, admin, "pelman-admin remove", player=player), "Delete")


def second_admin(club):
    admins = club.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    return club.member("Robin", roles=[admins])


@pytest.mark.parametrize("lead", [0, 1])
async def test_removing_someone_level_or_ahead_costs_the_title_and_is_public(club, lead):
    await wins(club, *[club.ada] * (2 + lead), club.mod, club.mod, club.bo)
    offer = await ask(club, club.mod, "pelman-admin remove", player=club.ada)
    assert "you give up the title of season 1" in offer.content
    await press(club.mod, offer, "Delete")
    line = "-# 🛡️ **Mo** removed 1 player"
    assert club.said()[-1].content == line
    assert (await club.say(club.bo, "leaderboard")).endswith(line)

    closing = await close_season(club)
    assert f"<@{club.bo.id}>** wins season 1" in closing.content
    for text in (closing.content, text_of(await press(club.cy, closing, "Final standings"))):
        assert f"-# Decided by “Most points”\n{line} · closed the season" in text
    assert "🛡️" not in await club.say(club.bo, "leaderboard")


async def test_removing_someone_who_is_behind_costs_nothing(club):
    await wins(club, club.mod, club.mod, club.ada)
    assert (
        "give up" not in (await ask(club, club.mod, "pelman-admin remove", player=club.ada)).content
    )
    await remove(club, club.ada)
    assert f"<@{club.mod.id}>** wins" in (await close_season(club)).content


async def test_removing_oneself_is_no_use_of_a_power(club):
    await wins(club, club.mod)
    assert "🛡️" not in await remove(club, club.mod)
    await wins(club, club.mod)
    assert f"<@{club.mod.id}>** wins" in (await close_season(club)).content


async def test_being_forgotten_does_not_give_the_title_back(club):
    await wins(club, club.ada, club.bo)
    await remove(club, club.ada)
    await forget(club, club.mod)
    await wins(club, club.mod, club.mod)
    closing = (await close_season(club)).content
    assert f"<@{club.bo.id}>** wins" in closing and "**Someone** removed 1 player" in closing


@pytest.mark.parametrize("first", ["champion", "second"])
async def test_another_admins_removal_does_not_pass_the_title_to_the_first(club, first):
    di = club.member("Di")
    await wins(club, *[club.ada] * 4, *[club.bo] * 3, club.mod, club.mod, di)
    await close_season(club)
    own, other = (club.ada, club.bo) if first == "champion" else (club.bo, club.ada)
    await remove(club, own)
    await remove_as(club, second_admin(club), other)
    assert club.sql("SELECT user_id FROM champions") == [(di.id,)]


async def test_an_admin_does_not_get_a_shared_title_to_themselves(club):
    await wins(club, club.ada, club.ada, club.mod, club.mod, club.bo)
    await close_season(club)
    assert "now belongs to **Bo**" in await remove(club, club.ada)


async def test_a_removal_counts_on_a_board_that_is_chosen_later(club):
    for _ in range(5):
        await won(club, club.mod, club.cy)
        await won(club, club.ada, club.mod)
        await won(club, club.mod, club.bo)
    await remove(club, club.ada)  # who has fewer points, and the higher rating
    await settings(club, champion_by="rating")
    assert f"<@{club.mod.id}>** wins" not in (await close_season(club)).content


@pytest.mark.parametrize(
    "zones",
    [["Pacific/Kiritimati"], ["Pacific/Kiritimati", "UTC", "Asia/Tokyo"], ["Europe/Berlin"]],
)
async def test_a_zone_and_a_board_chosen_on_the_last_day_change_nothing(club, news, zones):
    await wins(club, club.ada)
    told = await settings(club, champion_by="tournaments", timezone=zones[0])
    assert "`points` still decides it" in told
    for zone in zones[1:]:
        await settings(club, timezone=zone)
    await offline_until(club, "2031-04-30 23:50")
    await wins(club, club.bo, club.bo)
    assert champions(club, news) == []
    await club.wait(HOUR / 4)
    [text] = champions(club, news)
    assert f"<@{club.bo.id}>** wins" in text and text.endswith("Decided by “Most points”")


async def test_a_late_choice_decides_the_next_season_and_is_named_there(club, news):
    await wins(club, club.ada)
    await settings(club, seasons="manual")
    await settings(club, champion_by="rating")
    await settings(club, seasons="monthly")
    await offline_until(club, "2031-05-02 12:00")
    await wins(club, *[club.bo] * 5)
    await offline_until(club, "2031-06-01 12:00")
    april, may = champions(club, news)
    assert "“Most points”\n-# 🛡️ **Mo** moved the season’s end" in april
    assert "“Highest rating”\n-# 🛡️ **Mo** chose “Highest rating” on <t:" in may


async def test_an_earlier_choice_applies_at_once(club, news):
    await offline_until(club, "2031-05-20 12:00")
    await wins(club, *[club.bo] * 5)
    assert "last week" not in await settings(club, champion_by="rating")
    await offline_until(club, "2031-06-01 12:00")
    assert "Decided by “Highest rating”\n-# 🛡️ **Mo** chose" in champions(club, news)[0]


async def test_a_zone_may_put_the_end_later_and_is_named(club, news):
    await wins(club, club.ada)
    await settings(club, timezone="America/New_York")
    await offline_until(club, "2031-05-01 03:50")
    assert champions(club, news) == []
    await club.wait(HOUR / 4)
    assert "**Mo** moved the season’s end" in champions(club, news)[0]


@pytest.mark.parametrize("switches", [[], ["manual"], ["manual", "monthly", "manual"]])
@pytest.mark.parametrize("lead", [0, 1])
async def test_whoever_closes_a_monthly_season_does_not_win_it(club, news, switches, lead):
    await wins(club, club.ada, *[club.mod] * (1 + lead))
    for seasons in switches:
        await settings(club, seasons=seasons)
    question = (await ask(club, club.mod, "pelman-admin season")).content
    assert "The title goes to **Ada**." in question and "closed the season early" in question
    await close_season(club)
    [text] = champions(club, news)
    assert f"<@{club.ada.id}>** wins" in text
    assert any("**Mo**" in line and "closed the season early" in line for line in text.splitlines())
    await remove_as(club, second_admin(club), club.ada)
    assert club.sql("SELECT user_id FROM champions") == []


async def test_the_season_after_a_switch_to_manual_can_be_won_by_whoever_closes_it(club, news):
    await wins(club, club.ada)
    await settings(club, seasons="manual")
    await close_season(club)
    await wins(club, club.mod)
    assert f"<@{club.mod.id}>** wins season 2" in (await close_season(club)).content


async def test_a_zone_chosen_while_seasons_are_manual_does_not_bring_the_end_forward(club, news):
    await wins(club, club.mod)
    await settings(club, seasons="manual")
    await settings(club, timezone="Asia/Tokyo")
    await settings(club, seasons="monthly")
    await offline_until(club, "2031-04-30 23:50")
    await wins(club, club.bo, club.bo)
    await club.wait(HOUR / 4)
    [text] = champions(club, news)
    assert f"<@{club.bo.id}>** wins" in text
