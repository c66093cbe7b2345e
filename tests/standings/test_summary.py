"""The summary, for every ending."""

from io import BytesIO

import pytest
from discord import ButtonStyle
from PIL import Image

from bot.game.actions import Kick, Leave, Solve, Stop, TimeUp
from bot.game.puzzle import Puzzle
from bot.game.seats import Computer, Level, Person
from bot.standings.live import points_history
from bot.standings.store.recaps import recap
from bot.standings.text.summary import contest_text
from bot.store import games
from bot.text.catalogue import LANGUAGES, Words
from tests.languages.proofreading import length
from tests.playing import flip_of
from tests.standings.records import ADA, BO, CY, GUILD, Sitting, beat, dump

RELIEF = Puzzle("relief", ("Belief",), (":bee", "+", "LEAF"))


async def test_a_win_gives_each_player_their_figures_and_a_line_on_the_chart(db):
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
    assert post.text.splitlines()[:7] == [
        "## 🏆 **Ada** wins!",
        "🥇 **Ada** · 6 points · 🔵A",
        "-# 6 lucky pairs · longest run 6",
        "-# rating 1041? (+41)",
        "🥈 **Bo** · 2 points · 🟠B",
        "-# recall 100% · 1 lucky pair · longest run 2",
        "-# rating 959? (−41)",
    ]
    assert Image.open(BytesIO(post.upload.data)).format == "PNG"
    assert "Line A ends on 6 points; Line B ends on 2 points" in post.upload.description
    assert "The lead changed once" in post.upload.description
    assert [control.label for control in post.controls] == ["Rematch", "Replay"]
    assert post.controls[0].style is ButtonStyle.success
    assert await dump(db) == before


async def test_a_summary_made_again_after_later_games_is_the_same(db):
    table = await beat(db, ADA, BO)
    first = await table.summary()
    await beat(db, BO, ADA)
    assert (await table.summary()).text == first.text
    assert first.upload is None
    assert "🔵" not in first.text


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
        ((ADA, BO, CY), "+", Stop(), "No winner: the game was stopped.", "unfinished game"),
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
    assert note in text
    assert ("🥇" in text) == ("No winner" not in headline)


@pytest.mark.parametrize("ending", [Stop(), Leave(0)])
async def test_a_stopped_solo_game_says_what_sets_a_record(db, ending):
    table = await (await Sitting.begin(db, ADA)).do(ending)
    headline, standing, note = (await table.summary()).text.splitlines()
    assert (headline, note) == ("## Solo game stopped.", "Clear the table to set a record.")
    assert standing.startswith("**Ada** · 0 points")


async def test_the_show_alone_promises_no_record(db):
    table = await (await Sitting.begin(db, ADA, mode="show", puzzle=RELIEF)).do(Stop())
    assert (await table.summary()).text.endswith("The show sets no solo record.")


@pytest.mark.parametrize(("turns", "marks"), [("--", ["**Ad", "**Bo"]), ("+", ["` 1`", "` 2`"])])
async def test_a_stopped_game_has_places_only_if_someone_was_ahead(db, turns, marks):
    table = await Sitting.begin(db, ADA, BO)
    await table.play(turns)
    await table.do(Stop())
    lines = (await table.summary()).text.splitlines()
    assert [line[:4] for line in lines if "** · " in line] == marks


async def test_a_win_that_earns_nothing_says_why(db):
    texts = [(await (await beat(db, ADA, BO)).summary()).text for _ in range(5)]
    assert "100 rating points" not in texts[0]
    assert "rating 1100 (±0)" in texts[-1] and "100 rating points" in texts[-1]


async def test_a_stopped_game_says_how_many_rounds_count(db):
    table = await Sitting.begin(db, ADA, BO, rounds=3)
    await table.clear()
    await table.deal()
    await table.play("+")
    await table.do(Stop())
    assert "Points count from the 1 round" in (await table.summary()).text
    history = points_history(await games.load(db, table.id, GUILD))
    assert (history.deals, history.points[-1]) == ([8], (8, 1))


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
    assert "each pair as soon as it is known, averages 12.1 turns" in first
    assert "A first result" in first
    assert "A new personal best! It was 11 turns" in better
    assert "Personal best: 9 turns" in worse


@pytest.mark.parametrize("name", ["*_" * 16, "🦊" * 32, "@everyone https://a.example", "ש*" * 16])
async def test_twelve_awkward_names_fit_and_stay_text(db, name):
    table = await Sitting.begin(db, *(Person(n + 1, name) for n in range(12)), pack="euchre")
    await table.warm_up()
    await table.play("+-" * 10 + "++")
    text = (await table.summary(pictures=True)).text
    assert length(text) <= 2000
    assert text.count("rating 9") + text.count("rating 10") == 12
    assert not any(live in text for live in ("@everyone", "https://", "*_"))
    arguments = (table.game.view(), await recap(db, GUILD, table.id), ["🔵A"] * 12, 2000)
    assert all(length(contest_text(Words(each), *arguments)) <= 2000 for each in LANGUAGES)


async def test_with_too_little_room_the_lowest_places_lose_their_detail(db):
    table = await beat(db, ADA, BO)
    arguments = (Words(), table.game.view(), await recap(db, GUILD, table.id), [])
    whole = contest_text(*arguments, most=2000)
    cut = contest_text(*arguments, most=len(whole) - 1)
    assert "(+41)" in cut and "**Bo**" in cut and "(−41)" not in cut
