from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.game.refusal import Refused
from bot.store.servers import DEFAULT_SETTINGS
from bot.text.schedules import next_party, read_daily_time, read_party_time
from tests.club import text_of
from tests.party.guests import Guests

DAY = 24 * 60 * 60


@pytest.mark.parametrize(
    "typed",
    [
        *("fri 8pm", "Friday 20:00", "Fridays at 8 p.m.", "8PM every Friday", "fri 20", "fri,2000"),
        *("freitags um 20 Uhr", "vendredi à 20h", "sexta-feira às 20h00", "viernes a las 20.00"),
        *("金曜日 ２０時", "毎週金曜午後8時"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed):
    assert read_party_time(typed, "en") == "Friday 20:00"


@pytest.mark.parametrize(
    ("typed", "language", "stored"),
    [
        ("daily 12am", "en", "daily 00:00"),
        ("every day at noon", "en", "daily 12:00"),
        ("täglich 9:30", "de", "daily 09:30"),
        ("tues 7:05pm", "en", "Tuesday 19:05"),
        ("do 20:00", "de", "Thursday 20:00"),
        ("do 20:00", "es", "Sunday 20:00"),
    ],
)
def test_other_times(typed, language, stored):
    assert read_party_time(typed, language) == stored


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("20:00", "time_needs_day"),
        ("friday", "unknown_time"),
        ("fri 25:00", "unknown_time"),
        ("fri 13pm", "unknown_time"),
        ("fri 8pm 9pm", "unknown_time"),
        ("fri 8", "time_morning_or_evening"),
        ("fri sat 8pm", "time_one_day"),
        ("fri 8pm EST", "unknown_day"),
        ("t 20:00", "unknown_day"),
    ],
)
def test_what_is_wrong_is_named(typed, reason):
    with pytest.raises(Refused, match=reason):
        read_party_time(typed, "en")


def test_the_daily_post_has_a_full_hour_after_the_day_is_final():
    assert [read_daily_time(each) for each in ("9", "9am", "6 pm")] == ["09:00", "09:00", "18:00"]
    for typed in ("0:00", "9:30"):
        with pytest.raises(Refused, match="daily_time_hours"):
            read_daily_time(typed)


@pytest.mark.parametrize("first_day", ["2031-03-28", "2031-10-24"])
@pytest.mark.parametrize("clock", ["01:30", "20:00"])
def test_a_daily_party_comes_once_a_day_while_the_clocks_change(first_day, clock):
    settings = replace(DEFAULT_SETTINGS, timezone="Europe/London", party_time=f"daily {clock}")
    starts = [datetime.fromisoformat(f"{first_day}T00:00Z").timestamp() - 3600]
    for _ in range(5):
        starts.append(next_party(settings, starts[-1]))
    days = [datetime.fromtimestamp(each, UTC).date() for each in starts[1:]]
    assert days == [days[0] + timedelta(number) for number in range(5)]
    assert abs(starts[-1] - starts[1] - 4 * DAY) == 3600


async def settings(club, **values):
    return text_of(await club.mod.slash(club.channel, "pelman-admin settings", **values))


async def schedule(club, day="daily", **values):
    """Schedules a party for an hour from now, to the minute."""
    await club.wait(60 - club.env.now().timestamp() % 60)
    at = club.env.now() + timedelta(hours=1)
    where = f"<#{club.channel.id}>"
    answer = await settings(club, party_time=f"{at:{day} %H:%M}", announcements=where, **values)
    assert f"<t:{round(at.timestamp())}:F>" in answer
    return answer


def parties(club):
    return club.sql("SELECT count(*) FROM parties")[0][0]


async def test_it_starts_once_with_five_minutes_notice_to_its_role(club):
    role = club.guild.create_role("Players", mentionable=True)
    assert "⚠️" not in await schedule(club, "%A", party_role="Players")
    await club.wait(54 * 60)
    assert not club.said()
    await club.wait(90)
    assert [each.id for each in club.board().role_mentions] == [role.id]
    await club.restart(downtime=60)
    await club.wait(200)
    assert "Party time" in Guests(club).text
    await club.wait(12)
    assert Guests(club).text.startswith("👀")
    await club.wait(6 * DAY)
    assert parties(club) == 1
    await club.wait(DAY)
    assert parties(club) == 2


@pytest.mark.parametrize(("minutes_late", "started"), [(14, 1), (16, 0)])
async def test_it_is_skipped_if_the_bot_comes_back_late(club, minutes_late, started):
    await schedule(club)
    await club.restart(downtime=60 * (60 + minutes_late))
    await club.wait(1)
    assert parties(club) == started
    await club.wait(DAY)
    assert parties(club) == started + 1


async def test_it_goes_into_a_thread_if_the_channel_is_taken(club):
    await schedule(club)
    await club.wait(54 * 60)
    await club.lobby()
    await club.wait(90)
    [thread] = club.channel.threads
    assert "Party time" in Guests(club, thread).text


async def test_after_three_unplayed_it_pauses_until_someone_plays_one(club):
    await schedule(club)
    await club.wait(4 * DAY)
    assert parties(club) == 3
    assert sum("pauses" in each.content for each in club.said()) == 1
    party = await Guests(club).start()
    await party.answer([club.ada])
    await club.wait(DAY)
    assert parties(club) == 5


async def test_a_new_zone_moves_it_and_default_ends_it(club):
    await schedule(club)
    [(before,)] = club.sql("SELECT next_at FROM party_schedules")
    await settings(club, timezone="UTC-2")
    assert club.sql("SELECT next_at FROM party_schedules") == [(before + 7200,)]
    await settings(club, party_time="default")
    await club.wait(DAY)
    assert parties(club) == 0


async def test_saving_says_what_will_not_work(club):
    club.guild.create_role("Quiet")
    await club.env.settle()
    assert "until `announcements`" in await settings(club, party_time="fri 8pm")
    await club.deny("mention_everyone")
    assert "may not mention" in await settings(club, party_role="Quiet")
    powers = discord.Permissions(manage_guild=True, mention_everyone=True)
    club.mod = club.member("Boss", roles=[club.guild.create_role("Bosses", permissions=powers)])
    where = f"<#{club.channel.id}>"
    assert "notify nobody" in await settings(club, party_role="Quiet", announcements=where)
    assert "not everyone" in await settings(club, party_role="@everyone")


@pytest.mark.parametrize("in_thread", [False, True])
async def test_it_has_a_rematch_where_other_games_may_not_start(club, in_thread):
    await schedule(club)
    await club.wait(54 * 60)
    if in_thread:
        await club.lobby()
    other = club.guild.create_text_channel("other")
    await settings(club, channels=f"<#{other.id}>")
    await club.wait(9 * 60)
    party = Guests(club, club.channel.threads[0] if in_thread else None)
    assert f"<#{other.id}>" in await club.say(club.bo, "party", party.channel)
    await club.press(club.bo, "party_again", party.channel)
    assert "Bo started a party" in party.text


@pytest.mark.parametrize(
    ("day", "clock", "hours_apart"),
    [("2031-03-29", "20:00", 23), ("2031-10-25", "20:00", 25), ("2031-10-25", "01:30", 24)],
)
async def test_the_bot_starts_one_a_day_while_the_clocks_change(club, day, clock, hours_apart):
    midnight = datetime.fromisoformat(day).replace(tzinfo=ZoneInfo("Europe/London"))
    await club.restart(downtime=(midnight - club.env.now()).total_seconds())
    where = f"<#{club.channel.id}>"
    await settings(club, party_time=f"daily {clock}", timezone="London", announcements=where)
    await club.wait(DAY + 100 * 60)  # in October, between the two times that 01:30 comes
    await club.restart()
    await club.wait(21 * 3600)
    [(first,), (second,)] = club.sql("SELECT starts_at FROM parties ORDER BY id")
    assert f"{datetime.fromtimestamp(first, midnight.tzinfo):%H:%M}" == clock
    assert second - first == hours_apart * 3600
