"""`/pelman stats` shows every real result."""

from io import BytesIO

import pytest
from PIL import Image

from bot.game.seats import Computer, Level, Person
from tests.club import labels_of, text_of
from tests.packs.lists import add
from tests.races.racer import daily, join, practise, start_race
from tests.standings.history import ask, press, sit, won
from tests.standings.records import Sitting
from tests.standings.seasons import offline_until

pytestmark = pytest.mark.usefixtures("short_dailies")


async def test_races_and_duels_won(club):
    for winner, loser, options in [
        (club.ada, club.bo, {"minutes": 1}),
        (club.bo, club.ada, {"minutes": 1}),
        (club.ada, club.bo, {"opponent": club.bo}),
    ]:
        race = await start_race(club, **options)
        for lose, member in enumerate((winner, loser)):
            await (await join(club, member, race)).finish(lose)
        await club.wait(61)
    await (await join(club, club.ada, await start_race(club))).finish()  # it has not ended
    ada, bo = [await club.say(member, "stats") for member in (club.ada, club.bo)]
    assert "Races won: **1** of 2" in ada and "Duels won: **1** of 1" in ada
    assert "Races won: **1** of 2" in bo and "Duels won: **0** of 1" in bo
    assert "no record" in await club.say(club.cy, "stats")


async def test_the_best_solo_game_with_a_word_list(club):
    await add(club)
    for misses in (2, 0, 1):
        await club.deal(club.ada, pack="spanish", pairs=4)
        await club.play_out(misses=misses)
    _, best, game = (await club.say(club.ada, "stats")).splitlines()
    assert best.startswith("⭐ Best solo: 4 turns") and game == "-# `spanish` · 4 pairs"


async def test_the_strongest_computer_beaten(club):
    for level, turns in (("easy", "++++++++"), ("hard", "++++++++"), ("perfect", "-++++++++")):
        players = Person(club.ada.id, "Ada"), Computer(Level(level))
        game = await Sitting.begin(club.env.bot.services.db, *players, guild=club.guild.id)
        await game.play(turns)
    assert "Strongest computer beaten: **hard**" in await club.say(club.ada, "stats")


async def test_one_week_is_not_charted(club):
    await daily(club, club.ada, lose=2)
    assert not (await club.ada.slash(club.channel, "pelman stats")).response.attachments


async def test_turns_over_par_are_charted_by_week_from_dailies_and_practice(club):
    await offline_until(club, "2031-04-06 23:00")  # a Sunday
    await daily(club, club.ada, lose=4)
    await practise(club, club.ada, lose=1)
    await offline_until(club, "2031-04-14 01:00")
    await practise(club, club.ada)
    stats = await ask(club, club.ada, "pelman stats")
    assert "Practices finished: **2**" in stats.content
    [chart] = stats.attachments
    assert chart.description.endswith("by week: 3/31 +2.5; 4/14 +0.")

    await won(club, club.ada, club.bo)
    [after_one_game] = (await ask(club, club.ada, "pelman stats")).attachments
    assert after_one_game.description == chart.description
    for _ in range(2):
        await won(club, club.ada, club.bo)
    [both] = (await ask(club, club.ada, "pelman stats")).attachments
    heights = [
        Image.open(BytesIO(club.env.backend.cdn.get(each.url))).height for each in (chart, both)
    ]
    assert "rating" in both.description and "by week" in both.description
    assert heights[1] > heights[0]


async def test_a_race_with_no_rival_is_shown_but_is_no_win(club):
    await (await join(club, club.ada, await start_race(club, minutes=1))).finish()
    await club.wait(61)
    stats = await club.say(club.ada, "stats")
    assert "Races with no rival: **1**" in stats and "won" not in stats


async def test_a_long_record_shows_eight_lines_and_all_of_them_in_details(club):
    await won(club, club.ada, club.bo)
    assert labels_of(await ask(club, club.ada, "pelman stats")) == []
    await daily(club, club.ada)
    await practise(club, club.ada)
    stats = await ask(club, club.ada, "pelman stats")
    _, *shown = stats.content.splitlines()
    assert len(shown) == 8 and "Highest rating" not in stats.content

    details = (await press(club.bo, stats, "Details")).response
    heading, *whole = details.content.splitlines()
    assert details.ephemeral and heading == f"### {club.ada.mention}"
    assert whole[:8] == shown and whole[-1] == "⭐ Highest rating: 1041"

    await press(club.ada, await ask(club, club.ada, "pelman forget"), "Delete")
    assert "has no record" in text_of(await press(club.bo, stats, "Details"))


async def test_shared_wins_and_level_games_are_shown_once_there_are_any(club):
    game = await sit(club, club.ada, club.bo)
    await game.play("------++++-++++")
    stats = await club.say(club.bo, "stats", player=club.ada)
    assert "🟩\xa00\xa0won · 🟨\xa01\xa0shared · ⬜\xa00\xa0lost" in stats
    assert stats.endswith("⚔️ Bo **0–0** Ada · 1 tied")
