import logging

import pytest
from simcord import interactions

from tests.club import open_club


def pytest_configure(config):
    config.addinivalue_line("markers", "club(**options): arguments for `open_club`")
    config.addinivalue_line("markers", "crashes: the bot is meant to log a traceback")


@pytest.fixture
async def club(request, tmp_path, caplog):
    marker = request.node.get_closest_marker("club")
    async with open_club(tmp_path / "pelman.db", **(marker.kwargs if marker else {})) as club:
        yield club
    # The bot survives its own bugs by logging them, which must not pass for success.
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.WARNING]
    if not request.node.get_closest_marker("crashes"):
        assert not crashes, logging.Formatter().format(crashes[0])


@pytest.fixture
def locales(monkeypatch):
    """The locale of each member's Discord, by id. SimCord by itself always sends `en-US`."""
    chosen, original = {}, interactions.base_payload

    def base_payload(*arguments, user_id, **details):
        record, payload = original(*arguments, user_id=user_id, **details)
        return record, payload | {"locale": chosen.get(user_id, "en-US")}

    monkeypatch.setattr(interactions, "base_payload", base_payload)
    return chosen
