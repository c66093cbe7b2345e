"""What a server with an announcements channel hears of the daily deal each day."""

import pytest

from tests.club import labels_of
from tests.races.racer import Racer, daily, names, notified
from tests.standings.seasons import offline_until, settings

DAY = 24 * 3600

pytestmark = pytest.mark.usefixtures("short_dailies")


@pytest.fixture
async def news(club):
    channel = club.guild.create_text_channel("news")
    await offline_until(club, "2031-04-15 12:00")
    await settings(club, announcements=f"<#{channel.id}>")
    return channel


async def test_the_days_post_has_the_first_three_the_players_and_the_servers_streak(club, news):
    await daily(club, club.mod)
    await club.wait(DAY)
    for lose, member in enumerate((club.ada, club.bo, club.cy, club.member("Di"))):
        await daily(club, member, lose)
    await club.wait(DAY)
    first, second = club.said(news)
    assert "Server streak: 1 day" in first.content and "Server streak: 2 days" in second.content
    assert names(second.content) == [("🥇", "Ada"), ("🥈", "Bo"), ("🥉", "Cy")]
    assert "4 players" in second.content and "<@" not in second.content and notified(club) == []
    assert labels_of(second) == ["Play", "Review", "Practice", "Standings"]

    await club.wait(DAY)
    await daily(club, club.ada)
    await club.wait(DAY)
    assert "Server streak: 1 day" in club.said(news)[-1].content


async def test_the_post_and_the_invitation_wait_for_daily_time(club, news):
    await settings(club, daily_time="9am")
    await daily(club, club.ada)
    for posts in (0, 1):  # the result at 9:00 tomorrow, and an invitation a day later
        await club.wait((20 if posts == 0 else 22.75) * 3600)
        assert len(club.said(news)) == posts
        await club.wait(1.25 * 3600)
        assert len(club.said(news)) == posts + 1


async def test_an_invitation_replaces_the_last_for_seven_quiet_days(club, news):
    await daily(club, club.ada)
    await club.wait(DAY)
    [result], invitations = club.said(news), []
    for _ in range(9):
        await club.restart(downtime=DAY)
        kept, invitation = club.said(news)
        assert kept.id == result.id and "deal is ready" in invitation.content
        invitations.append(invitation.id)
    assert len(set(invitations)) == len(set(invitations[:7])) == 7
    assert club.sql("SELECT * FROM jobs") == []

    await (await Racer(club, club.bo).press(invitation)).finish()
    await club.restart(downtime=DAY)
    assert "**Bo**" in club.said(news)[-1].content
    await club.restart(downtime=DAY)
    assert [len(labels_of(each)) for each in club.said(news)] == [3, 3, 1]


async def test_a_server_that_has_never_played_is_invited(club, news):
    assert club.said(news) == []
    await club.restart(downtime=DAY)
    [invitation] = club.said(news)
    assert labels_of(invitation) == ["Play"]


async def test_without_the_setting_nothing_is_posted(club):
    await daily(club, club.ada)
    for _ in range(2):
        await club.restart(downtime=DAY + 3600)
    assert club.said() == [] and club.sql("SELECT * FROM jobs") == []
