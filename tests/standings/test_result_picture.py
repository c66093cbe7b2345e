"""The picture of a game's result."""

from dataclasses import replace
from io import BytesIO
from math import dist

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.game.actions import Leave, Stop
from bot.game.seats import Computer, Level, Person
from bot.standings.pictures.lettering import drawable_name, drawable_names, fitted_names
from bot.standings.pictures.podium import Step, draw_podium
from bot.standings.pictures.result import Line, ResultPicture, paint_result
from bot.standings.pictures.stage import GOLD
from tests.standings.records import ADA, BO, CY, Sitting


def result(*names):
    """Each seat takes one point fewer than the one before."""
    lines = [
        Line(name, [0, 0, len(names) - nth], nth + 1 if nth < 3 else None)
        for nth, name in enumerate(names)
    ]
    return ResultPicture(names[:1], "8 points", lines, "Points", "2031-04-15", seed=1)


def changed(first, second):
    grey = (paint_result(each).convert("L") for each in (first, second))
    return ImageChops.difference(*grey).point(lambda level: 255 * (level > 100)).getbbox()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("José Łukasz", "José Łukasz"),
        ("🌸 Ada ✨", "Ada"),
        ("𝓐𝓭𝓪", "Ada"),
        ("山田 Taro", "山田 Taro"),
        ("김민준", "김민준"),
        ("Аня", "Аня"),
        ("محمد", "username"),
        ("Ada שלום", "username"),
        ("🌸!", "username"),
    ],
)
def test_a_player_is_named_in_letters_that_the_fonts_have(name, drawn):
    assert drawable_name(name, "username") == drawn


def test_names_that_differ_only_in_emoji_give_way_to_usernames():
    people = [Person(1, "Sam 🌸", "sam1"), Person(2, "sam 🦊", "sam2"), Person(3, "Kim", "kim")]
    assert drawable_names(people) == ["sam1", "sam2", "Kim"]


@pytest.mark.parametrize(
    "names",
    [
        ["Alexandria the Great", "Alexandria the Grey", "Alexandria the Bold"],
        ["WWWWWWWWWWWWWWWWWW1", "WWWWWWWWWWWWWWWWWW2", "Bo"],
        ["山田太郎と愉快な仲間たちの一号", "山田太郎と愉快な仲間たちの二号"],
    ],
)
def test_long_names_that_begin_alike_get_different_tags(names):
    tags = [tag for tag, _ in fitted_names(names, 500, 80, 56)]
    assert len(set(tags)) == len(names)
    assert [tag[:2] for tag in tags] == [name[:2] for name in names]


def test_a_podium_tells_apart_long_names_on_different_steps():
    def podium(*names):
        steps = [Step(place, [name], "8 points") for place, name in enumerate(names, 1)]
        return draw_podium(steps, "", seed=1)

    names = "Maximiliane von Wolkenstein", "Maximiliane von Hohenzollern"
    assert podium(*names) != podium(*reversed(names))


async def test_the_picture_and_the_text_give_the_winner_the_same_name(db):
    people = [Person(n, f"The Honourable Member for {n}", f"member{n}") for n in (1, 2)]
    post = await (await (await Sitting.begin(db, *people)).clear()).summary(pictures=True)
    assert "**member1** wins" in post.text and post.upload.description.startswith("member1:")


@pytest.mark.parametrize(
    ("players", "title"),
    [((ADA, BO), "Bo: By forfeit."), ((ADA, BO, CY), "Bo: 3 points · the leader left.")],
)
async def test_it_says_why_someone_with_fewer_points_won(db, players, title):
    table = await (await Sitting.begin(db, *players)).play("+++++")
    if not (await table.do(Leave(0))).game.ending:
        await table.clear()
    assert (await table.summary(pictures=True)).upload.description.startswith(title)


@pytest.mark.parametrize("seats", [2, 6, 12])
@pytest.mark.parametrize(("name", "other"), [("HI", "IH"), ("山田", "一一")])
def test_the_last_name_is_whole_and_can_be_read_in_grey_on_a_phone(seats, name, other):
    first, second = (result(*["Winner"] * (seats - 1), last) for last in (name, other))
    width, height = paint_result(first).size
    _, top, right, bottom = changed(first, second)
    assert (bottom - top) * 340 / width >= 7 and right < width and bottom < height
    assert height * 340 / width <= (245 if seats <= 6 else 325)


@pytest.mark.parametrize("title", [["W" * 32], ["W" * 15 + " " + "W" * 16], ["山" * 32] * 12])
def test_long_and_many_winners_stay_inside_the_picture_and_above_the_chart(title):
    plain = result("Ada", "Bo")
    picture = paint_result(replace(plain, title=title))
    chart = (0, 310, *picture.size)
    panel = [each.crop(chart).crop((30, 10, 870, 300)) for each in (picture, paint_result(plain))]
    assert ImageChops.difference(*panel).getbbox() is None
    outline = ImageChops.difference(picture, Image.new("RGB", picture.size, "#07231a")).convert("L")
    _, _, right, _ = (
        outline.crop((0, 0, 900, 300)).point(lambda level: 255 * (level == 0)).getbbox()
    )
    assert right < picture.width - 20


@pytest.mark.parametrize(
    ("players", "ending", "begins", "gold"),
    [
        ((ADA, BO), Leave(0), "Bo: By forfeit.", True),
        ((ADA, BO, CY), Stop(), "No winner: 2 – 1 – 0.", False),
        ((ADA, Computer(Level.HARD), Computer(Level.EASY)), Stop(), "No winner", False),
    ],
)
async def test_only_a_winner_gets_gold(db, players, ending, begins, gold):
    table = await (await (await Sitting.begin(db, *players)).play("++-+")).do(ending)
    upload = (await table.summary(pictures=True)).upload
    assert upload.description.startswith(begins)
    assert ("Computer 1 1 point" in upload.description) == (BO not in players)
    chart = Image.open(BytesIO(upload.data)).convert("RGB").crop((0, 320, 900, 620))
    colours = [colour for _, colour in chart.getcolors()]
    assert any(dist(colour, ImageColor.getrgb(GOLD)) < 10 for colour in colours) == gold
