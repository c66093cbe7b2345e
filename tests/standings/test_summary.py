"""The summary, for every ending."""

import re
from io import BytesIO

import pytest
from discord import ButtonStyle
from PIL import Image

from bot.discord_ui.message import button
from bot.game import flow
from bot.game.actions import Kick, Leave, Solve, Stop, TimeUp
from bot.game.puzzle import Puzzle
from bot.game.refusal import Refused
from bot.game.seats import Computer, Level, Person
from bot.standings.live import play_back
from bot.standings.messages.summary import final_view
from bot.store import games
from bot.text.catalogue import LANGUAGES, Words
from tests.languages.proofreading import length
from tests.playing import flip_of
from tests.standings.records import ADA, BO, CY, GUILD, Sitting, beat, dump

RELIEF = Puzzle("relief", ("Belief",), (":bee", "+", "LEAF"))


async def test_a_win_is_a_line_a_player_and_a_picture_with_the_rest_in_details(db):
    table = await Sitting.begin(db, ADA, BO)
    await table.warm_up()
    await table.play("-")
    known = table.game.seen[0]
    cards, rule = table.game.deal.cards, table.game.options.matching
    twin = next(i for i in table.game.lying if i != known and rule.matches(cards[i], cards[known]))
    await table.do(flip_of(table.game, twin, known))
    await table.play("+-")
    await table.clear()
    before = await dump(db)
    post = await table.summary(pictures=True)
    assert post.text.splitlines() == [
        "## 🏆 **Ada** wins!",
        "🥇 **Ada** · 6 points",
        "🥈 **Bo** · 2 points",
    ]
    assert (await table.details()).splitlines() == [
        "🥇 **Ada** · rating 1041? (+41)",
        "-# 6 lucky pairs · longest run 6",
        "🥈 **Bo** · rating 959? (−41)",
        "-# recall 100% · 1 lucky pair · longest run 2",
        "",
        "This game counts on the leaderboards.",
        "-# A rating marked ? is provisional until 5 games.",
    ]
    assert Image.open(BytesIO(post.upload.data)).format == "PNG"
    assert post.upload.description == (
        "Ada: 6 – 2. A chart of points, turn by turn, ends with Ada 6 points, Bo 2 points."
        " The lead changed once."
    )
    assert [control.label for control in post.controls] == ["Rematch", "Replay", "Details"]
    assert post.controls[0].style is ButtonStyle.success
    assert await dump(db) == before


async def test_a_summary_made_again_after_later_games_is_the_same(db):
    table = await beat(db, ADA, BO)
    first, details = await table.summary(pictures=True), await table.details()
    await beat(db, BO, ADA)
    again = await table.summary(pictures=True)
    assert (again.text, again.upload, await table.details()) == (first.text, first.upload, details)
    assert (await table.summary()).upload is None


@pytest.mark.parametrize(
    ("players", "turns", "ending", "headline", "note"),
    [
        ((ADA, BO), "------++++-++++", None, "**Ada** and **Bo** share the win!", "provisional"),
        ((ADA, BO), "------+", Leave(0), "**Bo** wins by forfeit.", "rating 1041"),
        ((ADA, BO), "-", Leave(1), "**Ada** wins by forfeit.", "two people need 3 turns each"),
        ((ADA, BO), "+++", Leave(1), "**Ada** wins", "3 turns each. The points still count."),
        ((ADA, BO, Computer(Level.HARD)), "++++", Leave(1), "**Ada** wins!", "one person left"),
        ((ADA, BO), "++++", TimeUp(), "**Ada** wins!", "rating 1041"),
        ((ADA, BO), "------+", Kick(1), "No winner", "A player was kicked"),
        ((ADA, BO, CY), "+", Stop(), "No winner: the game was stopped.", "moderator stopped"),
        ((ADA, Computer(Level.HARD)), "-++++++++", None, "Computer", "against computers"),
        ((ADA, Computer(Level.HARD)), "+", Leave(0), "No winner: everyone left.", "computers"),
    ],
)
async def test_it_says_who_won_and_what_did_not_count(db, players, turns, ending, headline, note):
    table = await Sitting.begin(db, *players)
    await table.play(turns)
    if ending:
        await table.do(ending)
    if not table.game.ending:
        await table.clear()
    text = (await table.summary(pictures=True)).text
    assert headline in text.splitlines()[0]
    assert note in await table.details() and note not in text
    assert ("🥇" in text) == ("No winner" not in headline)


@pytest.mark.parametrize("ending", [Stop(), Leave(0)])
async def test_a_stopped_solo_game_says_what_sets_a_record(db, ending):
    table = await (await Sitting.begin(db, ADA)).do(ending)
    headline, standing = (await table.summary()).text.splitlines()
    assert headline == "### Solo game stopped."
    assert (await table.details()).endswith("Clear the table to set a record.")
    assert standing.startswith("**Ada** · 0 points")


async def test_the_show_alone_promises_no_record(db):
    table = await (await Sitting.begin(db, ADA, mode="show", puzzle=RELIEF)).do(Stop())
    assert (await table.details()).endswith("The show sets no solo record.")


@pytest.mark.parametrize(("turns", "marks"), [("--", ["**Ad", "**Bo"]), ("+", ["` 1`", "` 2`"])])
async def test_a_stopped_game_has_places_only_if_someone_was_ahead(db, turns, marks):
    table = await Sitting.begin(db, ADA, BO)
    await table.play(turns)
    await table.do(Stop())
    lines = (await table.summary()).text.splitlines()
    assert [line[:4] for line in lines if "** · " in line] == marks


async def test_no_points_earn_a_place_but_no_medal(db):
    table = await Sitting.begin(db, ADA, BO, CY)
    await table.play("+++++-+++")
    assert (await table.summary()).text.splitlines()[1:] == [
        "🥇 **Ada** · 5 points",
        "🥈 **Bo** · 3 points",
        "` 3` **Cy** · 0 points",
    ]
    assert "` 3` **Cy**" in await table.details()


async def test_a_winner_by_forfeit_has_the_medal_even_with_no_points(db):
    table = await (await Sitting.begin(db, ADA, BO)).do(Leave(1))
    assert "🥇 **Ada** · 0 points" in (await table.summary()).text


async def test_a_single_pair_is_not_called_a_run(db):
    table = await Sitting.begin(db, ADA, BO)
    await table.play("+-+++++++")
    assert re.findall(r"longest run (\d+)", await table.details()) == ["7"]


async def test_a_win_that_earns_nothing_says_why(db):
    texts = [await (await beat(db, ADA, BO)).details() for _ in range(5)]
    assert "100 rating points" not in texts[0]
    assert "rating 1100 (±0)" in texts[-1] and "100 rating points" in texts[-1]


async def test_a_stopped_game_says_how_many_rounds_count(db):
    table = await Sitting.begin(db, ADA, BO, rounds=3)
    await table.clear()
    await table.deal()
    await table.play("-")
    await table.do(Stop())
    assert "Points count from 1 round." in await table.details()
    history = await play_back(await games.load(db, table.id, GUILD))
    assert (history.deals, history.points[-1]) == ([8], (8, 0))


async def test_a_game_without_a_flip_has_no_chart_and_no_replay(db):
    table = await (await Sitting.begin(db, ADA, BO)).do(Stop())
    post = await table.summary(pictures=True)
    assert post.upload is None
    assert [control.label for control in post.controls] == ["Rematch"]


@pytest.mark.parametrize(("ending", "told"), [(Solve(0, right=True), True), (Stop(), False)])
async def test_the_show_gives_its_answer_only_if_the_round_finished(db, ending, told):
    table = await Sitting.begin(db, ADA, BO, mode="show", puzzle=RELIEF)
    await table.play("+")
    await table.do(ending)
    text = (await table.summary(pictures=True)).text
    assert ("Ada solved the rebus: **Belief**" in text) == ("Belief" in text) == told


async def test_solo_is_compared_with_perfect_memory_and_the_best_of_like_games(db):
    async def solo(misses, **details):
        table = await Sitting.begin(db, ADA, **details)
        await table.play("-" * misses)
        return await table.clear()

    await solo(0, guild=GUILD + 1)
    await solo(0, matching="zebra")
    tables = [await solo(misses) for misses in (3, 1, 2)]
    first, better, worse = [(await table.summary(pictures=True)).text for table in tables]
    assert first.startswith("## 🏁 **Ada** cleared the table!\n**11 turns in 0:00.0**")
    assert "each pair as soon as it is known, averages 12.1 turns" in await tables[0].details()
    assert "Perfect memory: 12.1 turns" in (await tables[0].summary(True)).upload.description
    assert "A first result" in first
    assert "A new personal best! It was 11 turns" in better
    assert "Personal best: 9 turns" in worse


@pytest.mark.parametrize("name", ["*_" * 16, "🦊" * 32, "@everyone https://a.example", "ש*" * 16])
async def test_twelve_awkward_names_fit_and_stay_text(db, name):
    table = await Sitting.begin(db, *(Person(n + 1, name) for n in range(12)), pack="euchre")
    await table.warm_up()
    await table.play("+-" * 10 + "++")
    post, text = await table.summary(pictures=True), await table.details()
    assert length(post.text) <= 1500 and len(post.text.splitlines()) == 13
    assert text.count("rating 9") + text.count("rating 10") == 12
    assert not any(live in text + post.text for live in ("@everyone", "https://", "*_"))
    for language in LANGUAGES:
        assert max(map(length, await table.details_messages(Words(language)))) <= 2000


async def test_another_kind_of_table_speaks_first_and_has_a_row_of_its_own(db):
    given = [button(label, "game_standings", 1, label) for label in "ABC"]
    post = await (await beat(db, ADA, BO)).summary(lines=["One", "Two"], controls=given)
    assert post.text.startswith("One\nTwo\n## 🏆")
    labels = [[each.label for each in row] for row in post.rows]
    assert labels == [["A", "B", "C"], ["Replay", "Details"]]


async def test_details_are_private_and_outlast_a_restart(club):
    await club.deal(pack="mini")
    await club.play_out(misses=6)
    await club.restart()
    answer = (await club.press(club.cy, "game_details")).response
    assert answer.ephemeral and "rating 1041? (+41)" in answer.content


async def test_there_are_no_details_of_a_game_in_play_or_of_another_servers(db):
    playing, ended = await Sitting.begin(db, ADA, BO), await beat(db, ADA, BO)
    for guild, game in ((GUILD, playing), (GUILD + 1, ended)):
        with pytest.raises(Refused, match="no_details"):
            await final_view(db, guild, game.id)


@pytest.mark.parametrize(
    ("players", "headline"),
    [((ADA, BO), "## 🏆 **Ada** wins!"), ((ADA,), "### Solo game stopped.")],
)
async def test_it_says_that_a_round_had_too_many_turns(db, monkeypatch, players, headline):
    monkeypatch.setattr(flow, "MOST_TURNS", 4)
    post = await (await (await Sitting.begin(db, *players)).play("+---")).summary(pictures=True)
    assert post.text.splitlines()[:2] == [headline, "The round reached its limit of turns."]
    assert post.upload.description.startswith("Ada: 1")
