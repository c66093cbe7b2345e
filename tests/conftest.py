import json
import logging
import os
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
from discord import app_commands
from simcord import interactions
from simcord.backend import serializers

from bot.allocator import tune_garbage_collector
from bot.store.database import Database
from bot.uploads import child
from tests.club import open_club, with_schema
from tests.loopback import BotProcess, Limits, Loopback
from tests.wire import skipping
from tests.wire.sitting import Sitting

_SLOW_FOLDERS = {Path(__file__).with_name(name) for name in ("browser", "host", "wire")}


def pytest_configure(config):
    config.addinivalue_line("markers", "club(**options): arguments for `open_club`")
    config.addinivalue_line("markers", "crashes: the bot is meant to log a traceback")
    config.addinivalue_line("markers", "skips_time: the test moves the bot's clock forward")
    config.addinivalue_line("markers", "slow: the test starts a process or a browser")
    # Otherwise each bot that a test starts would compile all of its dependencies again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    tune_garbage_collector()  # as the bot does, so that no collection searches the modules


def pytest_xdist_auto_num_workers(config):
    """The quick tests often wait, so two workers share each core."""
    return 2 * os.cpu_count() if config.option.markexpr == "not slow" else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in _SLOW_FOLDERS or "stopped_bot" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def quick_tests_read_uploads_in_a_thread(request, monkeypatch):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(child, "_ask_child", lambda request, _: child._answer(request))


@pytest.fixture(autouse=True, scope="session")
def commands_are_translated_once():
    """Each start translates the same commands twice, which is a quarter of a short test."""
    translate, payloads = app_commands.Group.get_translated_payload, {}

    async def remembered(group, *arguments):
        if group.name not in payloads:
            payloads[group.name] = json.dumps(await translate(group, *arguments))
        return json.loads(payloads[group.name])

    with patch.object(app_commands.Group, "get_translated_payload", remembered):
        yield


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


@pytest.fixture
async def db(tmp_path):
    database = await Database.open(with_schema(tmp_path / "records.db"))
    yield database
    await database.close()


# The installed program as a process, against the small Discord in `tests/loopback`.


@pytest.fixture
async def server():
    async with Loopback(limits=Limits.lifted()) as server:
        server.world.ack_seconds = 60  # no test depends on the machine's speed
        yield server


@pytest.fixture
async def stopped_bot(request, server, tmp_path):
    how = {"command": skipping.COMMAND} if request.node.get_closest_marker("skips_time") else {}
    async with BotProcess(server, tmp_path, **how) as bot:
        yield bot
    # The bot survives its own bugs by logging them, which must not pass for success.
    assert request.node.get_closest_marker("crashes") or "Traceback" not in bot.output, bot.output


@pytest.fixture
async def bot(stopped_bot):
    await stopped_bot.start()
    return stopped_bot


@pytest.fixture
async def table(server, bot):
    return Sitting(server, bot)


@pytest.fixture
def hidden_channel(club, monkeypatch):
    """Makes channels that reach the bot as Discord sends those that it cannot view."""
    as_it_is, no_view = serializers.channel_payload, str(discord.Permissions.view_channel.flag)

    def as_sent(backend, channel):
        payload = as_it_is(backend, channel)
        if channel.name != "hidden":
            return payload
        everyone = {"id": payload["guild_id"], "type": 0, "allow": "0", "deny": no_view}
        false = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [everyone]}
        return payload | false

    async def make(**details):
        channel = club.guild.create_text_channel("hidden", **details)
        await club.env.settle()
        return channel

    monkeypatch.setattr(serializers, "channel_payload", as_sent)
    return make
