import pytest

from bot.host.backup import back_up
from bot.host.problems import Problem
from bot.store.schema import UnusableDatabase, inspect, migrations, prepare
from tests.wire import stored


async def test_a_copy_made_in_play_restores_the_game_as_it_stood(solo, bot, pelman, tmp_path):
    await bot.start()
    await solo.deal()
    await solo.flip("A1")
    copy = tmp_path / "copies" / "monday.db"
    copy.parent.mkdir()
    status, _ = await pelman("backup", copy, DISCORD_TOKEN=None)
    assert status == 0
    assert list(copy.parent.iterdir()) == [copy]
    await solo.flip("A2")
    first_turn = solo.face_up
    await solo.flip("B1")
    await bot.kill()

    status, output = await pelman("restore", copy, DISCORD_TOKEN=None)
    assert status == 0
    [replaced] = tmp_path.glob("pelman.db-replaced-*")
    assert str(replaced) in output
    flips = "SELECT count(*) FROM actions WHERE action LIKE '%flip%'"
    assert stored.rows(replaced / "pelman.db", flips) == [(3,)]  # these were in its -wal file
    await bot.start()
    await solo.flip("A2")  # only the second card of a turn if A1 is open again
    assert solo.face_up == first_turn


@pytest.fixture
def database(tmp_path):
    prepare(tmp_path / "pelman.db")
    return tmp_path / "pelman.db"


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("pelman.db", "is the database itself"),
        ("pelman.db-wal", "is the database itself"),
        (".", "is a folder"),
        ("missing/copy.db", "Cannot write .*missing"),
    ],
)
def test_a_bad_target_is_refused(database, target, message):
    with pytest.raises(Problem, match=message):
        back_up(database, database.parent / target, replace=True)


def test_an_old_copy_is_replaced_only_on_request_and_only_by_a_sound_one(database, tmp_path):
    copy = tmp_path / "copy.db"
    copy.write_text("old")
    with pytest.raises(Problem, match="--replace"):
        back_up(database, copy)
    back_up(database, copy, replace=True)

    database.write_text("not a database " * 100)
    with pytest.raises(UnusableDatabase, match=r"pelman\.db is damaged"):
        back_up(database, copy, replace=True)
    assert inspect(copy) == len(migrations())


def test_a_missing_database_is_not_made(tmp_path):
    with pytest.raises(Problem, match="There is no database"):
        back_up(tmp_path / "pelman.db", tmp_path / "copy.db")
    assert not list(tmp_path.iterdir())
