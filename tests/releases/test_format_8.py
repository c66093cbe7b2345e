"""What format 8 stored opens whole. These expectations are never loosened."""

import re
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.club import text_of
from tests.races.racer import Racer
from tests.releases.making import move_in
from tests.tournaments.night import Night


@pytest.fixture
async def channels(club):
    """The bot is started on a copy of the database, in the server that it belongs to."""
    channels, backend = move_in(club), club.env.backend
    await club.env.settle()
    await club.env.bot.close()
    shutil.copy(Path(__file__).with_name("format-8.db"), club.path)
    for (thread_id,) in club.sql("SELECT channel_id FROM tables WHERE kind = 'tournament'"):
        with patch.object(backend, "snowflake", return_value=thread_id):
            backend.create_thread(club.channel.id, "Table", backend.bot_user.id)
    await club.restart(downtime=60)
    await club.wait(10)
    return channels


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
    for thread in night.threads():
        while night.is_playing(thread):
            await club.match(thread)
    await club.wait(20)
    assert "🥇" in night.text
    assert sum((await night.standings()).values()) == 4
