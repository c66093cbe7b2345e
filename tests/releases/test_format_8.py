"""What format 8 stored opens whole. These expectations are never loosened."""

import re

import pytest

from tests.club import text_of
from tests.races.racer import Racer
from tests.releases.making import start_on
from tests.tournaments.night import Night


@pytest.fixture
async def channels(club):
    return await start_on(club, "format-8.db")


async def test_the_settings_and_the_results_are_whole(club, channels):
    settings = text_of(await club.mod.slash(club.channel, "pelman-admin settings"))
    assert "Asia/Tokyo" in settings
    assert "monthly" in settings
    assert re.search(r"(?s)Zoë\D+16\b.*Ana\D+8\b", await club.say(club.ada, "leaderboard"))


async def test_a_chosen_row_and_an_open_card_are_kept(club, channels):
    *_, channel = channels
    assert "**C7** 4 of diamonds" in club.board(channel).content
    await club.bo.click(club.board(channel), label="8")
    assert "**C8**" in club.board(channel).content


async def test_the_pack_and_its_game_are_whole(club, channels):
    _, channel, _ = channels
    assert "Ana **0** · Zoë **1**" in club.board(channel).content
    await club.play_out(channel)
    await club.deal(channel=channel, pack="spanish")
    assert {"dog", "perro"} <= {card.text for card in club.cards(channel).values()}


async def test_the_daily_keeps_a_result_and_an_unfinished_board(club, channels):
    assert "21 turns" in (await Racer(club, club.ada).run()).text
    unfinished = await Racer(club, club.bo).run()
    assert "9 pairs left" in unfinished.text
    assert "1-day streak" in (await unfinished.finish()).text


async def test_the_race_goes_on_to_its_result(club, channels):
    [race] = [each for each in club.said() if "Race" in each.content]
    await (await Racer(club, club.di).press(race)).finish()
    await club.wait(31 * 60)
    [result] = [each.content for each in club.said() if "wins the race" in each.content]
    assert re.search(r"(?s)🥇 \*\*Cy\*\* · 5 turns.*\*\*Di\*\*", result)


async def test_the_tournament_goes_on_to_its_podium(club, channels):
    night = Night(club)
    assert "Round 2 of 2" in night.text
    assert await night.standings() == {"Ana": 1, "Zoë": 1, "Cy": 0, "Di": 0}
    await night.match_out()
    await club.wait(20)
    assert "🥇" in night.text
    assert sum((await night.standings()).values()) == 4
