import logging
import os

import pytest

from tests.browser.club import DemoClub
from tests.browser.driver import CHROMIUM, chromium, open_demo


@pytest.fixture
async def browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need chromium or google-chrome on the PATH.")
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def demo(request, browser, tmp_path, caplog):
    """An indirect parameter gives arguments for `open_demo`."""
    async with open_demo(browser, tmp_path, **getattr(request, "param", {})) as demo:
        yield demo
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.WARNING]
    assert not crashes, logging.Formatter().format(crashes[0])


@pytest.fixture
async def club(demo):
    """With the page open on its channel, as the member who hosts its tables."""
    club = DemoClub(demo)
    await demo.open_channel(club.channel.name)
    await demo.view_as(club.ada.name)
    return club
