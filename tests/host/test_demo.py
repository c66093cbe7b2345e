"""The demo as a process, through the requests that its page makes. tests/browser has the page."""

import asyncio
import re
import socket
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.host.playing import ranks_shown
from tests.loopback import BotProcess, until

ADDRESS = r"(http://127.0.0.1:\d+)/#(\S+)"
RUN_OR_DEMO = Path(__file__).parents[2] / "scripts" / "run_or_demo.py"


async def shown(tab, condition):
    """Reads what the demo sends to a tab, until `condition` finds something in it."""
    async with asyncio.timeout(60):
        while not (found := condition((await tab.receive_json())["state"]["html"])):
            pass
    return found


async def test_with_no_token_one_click_starts_a_game_that_moves_by_itself(server, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = {"DISCORD_TOKEN": None, "BROWSER": "true", "TMPDIR": str(scratch)}
    async with BotProcess(server, tmp_path, env, command=[sys.executable, RUN_OR_DEMO]) as demo:
        demo.spawn()
        address = await until(lambda: re.search(ADDRESS, demo.output), 60)
        assert demo.output.startswith("DISCORD_TOKEN is not set")
        async with aiohttp.ClientSession(address[1], raise_for_status=True) as session:
            assert "Pelman demo" in await (await session.get("/")).text()
            with pytest.raises(aiohttp.ClientResponseError, match="404"):
                await session.ws_connect("/an-old-key/socket")
            tab = await session.ws_connect(f"/{address[2]}/socket")
            await tab.send_json({"do": "view"})
            deal = re.compile(r'data-message="(\d+)".*data-press="([^"]+)" *>Deal<', re.DOTALL)
            message, control = (await shown(tab, deal.search)).groups()
            await tab.send_json({"do": "press", "message": message, "control": control})

            # Whoever starts, nothing but a timer can bring a second picture after this.
            await tab.send_json({"do": "send", "text": "a1 a2"})
            first = await shown(tab, ranks_shown)
            await shown(tab, lambda html: ranks_shown(html) != first)

            assert await demo.stop() == 0  # with the tab still open
    assert "Traceback" not in demo.output
    assert not list(scratch.iterdir())
    assert not demo.database.exists()
    assert len(server.log) == 0


async def test_a_delayed_demo_answers_and_stops_with_a_request_on_its_way(server, tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--delay", "250"]
    async with BotProcess(server, tmp_path, command=command) as demo:
        demo.spawn()
        address = await until(lambda: re.search(ADDRESS, demo.output), 60)
        async with aiohttp.ClientSession(address[1]) as session:
            tab = await session.ws_connect(f"/{address[2]}/socket")
            await tab.send_json({"do": "send", "text": "/pelman daily"})
            assert "race_card" not in (await tab.receive_json())["state"]["html"]
            await shown(tab, lambda html: "race_card" in html)
            assert await demo.stop() == 0  # the bot has not yet heard that the board was shown
    assert "Traceback" not in demo.output


async def test_a_port_in_use_is_named(pelman, port):
    with socket.create_server(("127.0.0.1", port)):
        status, output = await pelman("demo", "--no-browser", "--port", str(port))
    assert (status, output) == (1, f"Cannot listen on port {port}. Choose another --port.\n")
