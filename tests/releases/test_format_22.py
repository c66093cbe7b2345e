"""What format 22 stored opens whole. These expectations are never loosened."""

import re

import pytest

from tests.club import files_on, text_of
from tests.pictures.steps import PETS, count_pictures
from tests.races.racer import Racer
from tests.releases.making import start_on


@pytest.fixture
async def channels(club):
    return await start_on(club, "format-22.db")


async def test_the_settings_and_the_results_are_whole(club, channels):
    settings = text_of(await club.mod.slash(club.channel, "pelman-admin settings"))
    assert "Asia/Tokyo" in settings
    assert re.search(r"(?s)Zoë.*Ana.*Cy", await club.say(club.ada, "leaderboard", by="party"))
    assert "2 over par" in (await Racer(club, club.ada).run()).text


async def test_the_tables_play_on(club, channels):
    _, words, classic = channels
    assert "**C7** 4 of diamonds" in club.board(classic).content
    await club.play_out(words)
    assert "Zoë" in club.board(words).content.splitlines()[0]


async def test_the_party_goes_on_with_its_scores(club, channels):
    await club.wait(120)
    [result] = [each for each in club.said() if "wins the party" in each.content]
    assert "🥇 **Di** · 2 points" in result.content


async def test_the_pictures_are_dealt(club, channels):
    assert count_pictures(club) == len(PETS)
    practice = await Racer(club, club.cy).run("practice", pack="pets")
    await practice.tap("A1")
    [alt] = files_on(practice.message)
    assert any(f"A1 {name}" in alt for name in PETS)


async def test_who_used_a_power_is_known(club, channels):
    assert club.sql("SELECT count(*) FROM acts WHERE user_id = ?", club.mod.id) == [(1,)]
