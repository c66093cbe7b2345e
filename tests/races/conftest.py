from functools import partial

import pytest

from bot.races.live import dailies
from bot.races.rules.racing import race_options


@pytest.fixture
def short_dailies(monkeypatch):
    """Four pairs, for tests that play many days."""
    monkeypatch.setattr(dailies, "race_options", partial(race_options, pairs=4))
