import pytest

from bot.host.locks import claim_shards
from bot.host.problems import Problem


@pytest.fixture
def database(tmp_path):
    return tmp_path / "data" / "pelman.db"


def claim(database, ids=(0,), count=1):
    with claim_shards(database, ids, count):
        pass


@pytest.mark.parametrize(
    ("ids", "count", "message"),
    [
        ([1, 2], 4, "already running shard 2"),
        (range(4), 4, "already running shard 2"),
        ([0], 2, "shard count of 4, not 2"),
        ([0], 1, "shard count of 4, not 1"),
    ],
)
def test_a_clash_is_refused_until_the_first_has_gone(database, ids, count, message):
    with claim_shards(database, [2, 3], 4):
        with pytest.raises(Problem, match=message):
            claim(database, ids, count)
        claim(database, [0, 1], 4)  # the refused claim kept nothing
    claim(database, ids, count)


def test_the_lock_follows_the_file_and_not_its_name(database, tmp_path):
    link = tmp_path / "link.db"
    link.symlink_to(database)
    with claim_shards(database, [0], 1):
        claim(tmp_path / "other.db")
        with pytest.raises(Problem, match="already running"):
            claim(link)


def test_a_folder_that_cannot_be_made_is_named(database):
    database.parent.write_text("a file")
    with pytest.raises(Problem, match=f"Cannot write to {database.parent} .*PELMAN_DATABASE"):
        claim(database)
