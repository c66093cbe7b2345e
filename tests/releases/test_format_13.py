"""What format 13 stored opens whole. These expectations are never loosened."""

import re

import pytest

from tests.club import text_of
from tests.packs.lists import SPANISH
from tests.races.racer import Racer
from tests.races.words import play_words
from tests.releases.making import start_on
from tests.tournaments.night import Night


@pytest.fixture
async def channels(club):
    return await start_on(club, "format-13.db")


def race_message(club, word):
    [message] = [each for each in club.said() if word in each.content]
    return message


async def test_the_settings_and_the_results_are_whole(club, channels):
    settings = text_of(await club.mod.slash(club.channel, "pelman-admin settings"))
    assert "Asia/Tokyo" in settings
    assert re.search(r"(?s)Zoë\D+16\b.*Ana\D+8\b", await club.say(club.ada, "leaderboard"))


async def test_the_tables_play_on(club, channels):
    _, words, classic = channels
    assert "**C7** 4 of diamonds" in club.board(classic).content
    assert "Ana **0** · Zoë **1**" in club.board(words).content
    await club.play_out(words)
    assert "Zoë" in club.board(words).content.splitlines()[0]


async def test_the_daily_keeps_its_result_and_its_review(club, channels):
    result = await Racer(club, club.ada).run()
    assert "**21 turns**, 2 over par (19)" in result.text
    review = await result.press(result.message, "Review")
    assert re.findall(r"Turn (\d+)", review.text) == ["2", "3"]


async def test_an_open_practice_is_resumed(club, channels):
    practice = await Racer(club, club.bo).run("practice")
    assert "Turn 6 · 4 pairs left" in practice.text
    assert "par" in (await practice.finish()).text


async def test_a_missed_word_is_dealt_again(club, channels):
    assert club.sql("SELECT sum(missed) FROM met_pairs") == [(1,)]
    practice = await Racer(club, club.ada).run("practice", pack="spanish", pairs=4)
    await play_words(practice, SPANISH)
    assert "red ↔ rojo" in practice.text
    assert "**7** of 14 met · **0** still missed" in practice.text


async def test_the_duel_goes_on_to_its_result(club, channels):
    await (await Racer(club, club.di).press(race_message(club, "Duel"))).finish(lose=3)
    await club.wait(10)
    assert re.search(r"(?s)🥇 \*\*Cy\*\* · 7 turns.*\*\*Di\*\*", race_message(club, "duel").content)


async def test_the_race_goes_on_to_its_result(club, channels):
    await club.wait(31 * 60)
    assert "🥇 **Cy** · 5 turns" in race_message(club, "wins the race").content


async def test_the_tournament_goes_on_to_its_podium(club, channels):
    night = Night(club)
    assert await night.standings() == {"Ana": 1, "Zoë": 1, "Cy": 0, "Di": 0}
    await night.match_out()
    await club.wait(20)
    assert "🥇" in night.text
    assert sum((await night.standings()).values()) == 4
