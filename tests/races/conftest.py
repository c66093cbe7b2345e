from functools import partial

import pytest

from bot.game.racing import race_options
from bot.tables.races import dailies


@pytest.fixture
def short_dailies(monkeypatch):
    """Four pairs, for tests that play many days."""
    monkeypatch.setattr(dailies, "race_options", partial(race_options, pairs=4))
