"""The demo, through the requests that its page makes."""

import asyncio
import json
import re
import socket
import sys
from datetime import UTC, datetime
from pathlib import Path

import aiohttp

from tests.host.playing import ranks_shown
from tests.loopback import BotProcess, until

RUN_OR_DEMO = Path(__file__).parents[2] / "scripts" / "run_or_demo.py"


class Page:
    def __init__(self, session):
        self._session = session
        self._sequence = 0

    async def open(self):
        self.first = self.state = await self._request("POST", "/api/pages", json={})
        self._session.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def shows(self, condition):
        async with asyncio.timeout(30):
            while not (found := condition(json.dumps(self.state["messages"]))):
                await asyncio.sleep(0.1)
                self.state = await self._request("GET", "/api/state")
        return found

    async def act(self, kind, **details):
        """Always as if from the page as it was first drawn, which is soon out of date."""
        self._sequence += 1
        action = {
            "protocol_version": 3,
            "sequence": self._sequence,
            "request_id": str(self._sequence),
            "generation": self.first["context"]["generation"],
            "bot_generation": self.first["botGeneration"],
            "published_revision": self.first["publishedRevision"],
        }
        result = await self._request("POST", "/api/action", json=action | details | {"kind": kind})
        assert result["settlement"] == "settled", result

    async def _request(self, method, path, **options):
        async with self._session.request(method, path, raise_for_status=True, **options) as answer:
            return await answer.json()


def button(value, label):
    if isinstance(value, dict) and value.get("label") == label:
        return value
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next(filter(None, (button(part, label) for part in inner)), None)


async def test_with_no_token_one_click_starts_a_game_that_moves_by_itself(server, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = {"DISCORD_TOKEN": None, "BROWSER": "true", "TMPDIR": str(scratch)}
    async with BotProcess(server, tmp_path, env, command=[sys.executable, RUN_OR_DEMO]) as demo:
        demo.spawn()
        address = await until(lambda: re.search(r"(http://127.0.0.1:\d+)/#(\S+)", demo.output), 60)
        assert demo.output.startswith("DISCORD_TOKEN is not set")
        headers = {"X-Simcord-Capability": address[2]}
        async with aiohttp.ClientSession(address[1], headers=headers) as session:
            page = Page(session)
            await page.open()
            assert len(page.state["viewers"]) == 3
            assert "discord-timestamp" in await (await session.get("/app.js")).text()
            for path in ("/app.js", "/preview.css"):
                assert "stand-in" in await (await session.get(path)).text()
            key = button(page.state["messages"], "Deal")["control_key"]
            await page.act("click", control_key=key, target_id=key.split(":")[1])
            await page.shows(lambda text: "Face down" in text and '"Flip"' in text)

            # Whoever starts, nothing but a timer can bring a second picture after this.
            await page.act("send_message", content="a1 a2")
            shown = await page.shows(ranks_shown)
            await page.shows(lambda text: ranks_shown(text) != shown)
            clock = datetime.fromisoformat(page.state["profile"]["presentationTime"])
            assert abs((datetime.now(UTC) - clock).total_seconds()) < 60

        assert await demo.stop() == 0
    assert "Traceback" not in demo.output
    assert not list(scratch.iterdir())
    assert not demo.database.exists()
    assert len(server.log) == 0


async def test_a_port_in_use_is_named(pelman, port):
    with socket.create_server(("127.0.0.1", port)):
        status, output = await pelman("demo", "--no-browser", "--port", str(port))
    assert (status, output) == (1, f"Cannot listen on port {port}. Choose another --port.\n")
