"""`/pelman-admin export`."""

import csv
from collections import defaultdict
from io import StringIO
from operator import add

import pytest

from bot.game.actions import Leave, Stop
from bot.game.seats import Person
from bot.records import export
from bot.standings.store import seasons
from cogs.records import export as admin
from tests.club import text_of
from tests.races.racer import daily
from tests.standings.history import ask, sit, won
from tests.standings.records import ADA
from tests.standings.seasons import offline_until, settings
from tests.tournaments.night import Night


def rows_of(club, message):
    data = club.picture(message)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"), newline="")))


async def test_it_holds_this_servers_results_with_names_and_ids_intact(club):
    assert "no results yet" in (await ask(club, club.mod, "pelman-admin export")).content
    await won(club, Person(2**63 - 1, "=SUM(A1)"), Person(2, '山田, "ש"'))
    await won(club, club.bo, club.cy, guild=club.env.create_guild().id)
    await (await sit(club, club.ada)).clear()
    await (await sit(club, club.bo, club.cy)).do(Stop())

    message = await ask(club, club.mod, "pelman-admin export")
    assert message.ephemeral
    wanted = ("name", "user_id", "outcome", "points", "rating_change", "solo_turns")
    assert [tuple(row[column] for column in wanted) for row in rows_of(club, message)] == [
        ("'=SUM(A1)", "'9223372036854775807", "won", "8", "41", ""),
        ('山田, "ש"', "'2", "lost", "0", "-41", ""),
        ("Ada", f"'{club.ada.id}", "solo", "", "", "8"),
    ]


@pytest.mark.parametrize("stored_earlier", [False, True])
async def test_it_adds_up_to_the_boards_and_says_how_each_game_ended(club, stored_earlier):
    await won(club, club.ada, club.bo)
    for turns, ending in (("+++++", Leave(1)), ("+", Leave(1)), ("+" * 8, Stop()), ("+" * 8, None)):
        table = await (await sit(club, club.ada, club.bo, rounds=2)).play(turns)
        if ending:
            await table.do(ending)
    if stored_earlier:
        club.sql("UPDATE games SET ending = NULL")

    rows = rows_of(club, await ask(club, club.mod, "pelman-admin export"))
    own = [row for row in rows if row["name"] == "Ada"]
    assert [row["ending"] for row in own] == [
        "played_out", "forfeit", "forfeit", "stopped", "in_play",
    ]  # fmt: skip
    points = sum(int(row["points"]) for row in own)
    wins = [row["outcome"] for row in own].count("won")
    stats = await club.say(club.ada, "stats")
    assert f"**{points} points**" in stats and f"{wins}\xa0won" in stats


async def test_a_second_export_is_refused_until_the_first_is_done(club):
    await won(club, club.ada, club.bo)
    async with club.together():
        results = [await club.mod.slash(club.channel, "pelman-admin export") for _ in range(2)]
    assert ["being exported already" in text_of(result) for result in results] == [False, True]
    assert len(rows_of(club, await ask(club, club.mod, "pelman-admin export"))) == 2


async def test_a_large_export_comes_as_whole_files_within_the_limit(club, monkeypatch):
    monkeypatch.setattr(admin, "_MOST_BYTES", 1200)
    monkeypatch.setattr(export, "_GAMES_AT_ONCE", 2)
    played = [(await won(club, club.ada, club.bo)).id for _ in range(7)]
    result = await club.mod.slash(club.channel, "pelman-admin export")
    *files, last = [result.response, *result.followups]
    assert f"in {len(files)} files" in last.content
    assert all(len(club.picture(file)) <= 1200 for file in files)
    assert [int(row["game"]) for file in files for row in rows_of(club, file)] == sorted(played * 2)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Zoë-Ann", "Zoë-Ann"),
        ("🦊", "🦊"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@a", "'@a"),
        (" =1", "' =1"),
        ("＝1", "'＝1"),
        ("007", "'007"),
        ("a;=1", "a;'=1"),
    ],
)
def test_no_name_becomes_a_formula_or_a_number(name, cell):
    assert export.as_text(name) == cell


async def files_of(club):
    """The text and the rows of each file of an export, by its name."""
    result = await club.mod.slash(club.channel, "pelman-admin export")
    messages = [each for each in [result.response, *result.followups] if each.attachments]
    return {m.attachments[0].filename: (m.content, rows_of(club, m)) for m in messages}


async def test_each_months_and_seasons_board_can_be_rebuilt(club):
    """One game has a round in April, one in May, and its last in the next season."""
    await offline_until(club, "2031-04-30 14:00")
    await settings(club, timezone="Asia/Tokyo")
    await won(club, club.bo, club.cy)
    long = await (await sit(club, club.ada, club.bo, rounds=3)).clear()
    await offline_until(club, "2031-04-30 15:30")
    long.db, long.now = club.env.bot.services.db, club.env.now().timestamp()
    await (await (await long.deal()).play("+++-")).clear()
    await seasons.close(long.db, club.guild.id, 1, ADA, long.now)
    await (await long.deal()).clear()
    await won(club, club.cy, club.ada)

    text, rows = (await files_of(club))["pelman-games.csv"]
    assert text.startswith("**Games**") and [*rows[0]][-2:] == ["month", "season"]
    rebuilt = defaultdict(lambda: [0, 0, 0])
    for row in rows:
        for period in ("all", row["month"], row["season"]):
            sums = rebuilt[int(row["user_id"][1:]), period]
            added = int(row["rounds"]), int(row["points"]), row["outcome"] == "won"
            sums[:] = map(add, sums, added)
    boards = club.sql("SELECT user_id, period, rounds, points, wins FROM totals")
    assert rebuilt == {(user_id, period): sums for user_id, period, *sums in boards}
    assert {period for _, period in rebuilt} == {"all", "2031-04", "2031-05", "1", "2"}


async def test_older_games_get_the_periods_in_which_they_ended(club):
    await offline_until(club, "2031-04-30 14:00")
    await settings(club, timezone="Asia/Tokyo", seasons="monthly")
    await won(club, club.ada, club.bo)
    await offline_until(club, "2031-04-30 15:30")
    await won(club, club.ada, club.bo)
    club.sql("UPDATE games SET month = NULL, season = NULL")
    _, rows = (await files_of(club))["pelman-games.csv"]
    assert [(row["month"], row["season"]) for row in rows[::2]] == [
        ("2031-04", "1"),
        ("2031-05", "2"),
    ]


async def test_only_a_solo_game_that_is_on_the_board_has_periods(club):
    for pack in ("mini", "standard"):
        await (await sit(club, club.ada, pack=pack)).clear()
    _, rows = (await files_of(club))["pelman-games.csv"]
    assert [row["season"] for row in rows] == ["", "1"]


async def test_dailies_and_tournaments_end_with_their_periods_too(club):
    await offline_until(club, "2031-04-15 12:00")
    await daily(club, club.ada)
    await seasons.close(club.env.bot.services.db, club.guild.id, 1, ADA, club.env.now().timestamp())
    await daily(club, club.bo)
    night = Night(club)
    await night.begin(4, rounds=1)
    await night.play_round()

    files = await files_of(club)
    for name, numbers in (("races", "12"), ("tournaments", "2222")):
        _, rows = files[f"pelman-{name}.csv"]
        assert sorted([*row.items()][-2:] for row in rows) == [
            [("month", "2031-04"), ("season", number)] for number in numbers
        ]
