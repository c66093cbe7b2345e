"""Every stored format has a database here, and each one can be upgraded."""

import shutil
from pathlib import Path

import pytest

from bot.store.schema import inspect, migrations, prepare

DATABASES = sorted(Path(__file__).parent.glob("format-*.db"))


def test_todays_format_has_a_database_here(tmp_path):
    formats = [inspect(Path(shutil.copy(each, tmp_path))) for each in DATABASES]
    assert len(migrations()) in formats


@pytest.mark.parametrize("database", DATABASES, ids=lambda path: path.stem)
def test_a_database_is_upgraded_to_todays_format(database, tmp_path):
    copy = Path(shutil.copy(database, tmp_path))
    prepare(copy)
    assert inspect(copy) == len(migrations())
