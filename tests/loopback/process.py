"""Running the installed `pelman run` as a separate process against a `Loopback`."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from tests.loopback.server import Loopback
from tests.loopback.waiting import until

PELMAN = Path(sys.executable).with_name("pelman")


class BotProcess:
    """A bot that can be started, stopped and killed any number of times on the same database.

    It works in `directory`, and `async with` kills it on the way out. `env` adds or replaces
    settings (None unsets one) and may be changed between runs; the two URLs always point at the
    server. None of the caller's own Pelman settings reach it. The minimum reveal time starts at 0.
    Give two processes a directory each and the same `PELMAN_DATABASE` to have them share it.
    """

    def __init__(
        self,
        server: Loopback,
        directory: Path,
        env: Mapping[str, str | None] | None = None,
        *,
        command: Sequence[str | Path] = (PELMAN, "run"),
    ) -> None:
        self.directory = directory.resolve()
        self.env: dict[str, str | None] = {
            "DISCORD_TOKEN": server.application.token,
            "PELMAN_DATABASE": str(self.directory / "pelman.db"),
            "PELMAN_MIN_REVEAL_SECONDS": "0",
            **(env or {}),
        }
        self._server = server
        self._command = command
        self._output = self.directory / "output.log"
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def database(self) -> Path:
        return self.directory / self.env["PELMAN_DATABASE"]

    @property
    def output(self) -> str:
        """Standard output and error of every run so far."""
        return self._output.read_text("utf-8", "replace") if self._output.exists() else ""

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self) -> int:
        return self._process.pid

    def spawn(self) -> None:
        """Start it without waiting. For a start that should fail, follow this with `wait`."""
        if self.running:
            raise RuntimeError("The bot is already running")
        self.directory.mkdir(parents=True, exist_ok=True)
        # A file, because a pipe that nobody reads would fill up and stall the bot.
        with self._output.open("ab") as output:
            self._process = subprocess.Popen(
                self._command,
                cwd=self.directory,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    async def start(self, *, shards: int = 1, commands: bool = True, timeout: float = 30) -> None:
        """Start it and wait until `shards` more shards have identified, so that events reach it.

        The bot may still be reading its guilds then: discord.py's ready event comes later.
        If shard 0 is connected it also waits until Discord has `commands`.
        """
        gateway = self._server.gateway
        goal = gateway.identifies + shards

        def started() -> bool:
            syncing = commands and 0 in gateway.shards and not self._server.application.commands
            return gateway.identifies >= goal and not syncing

        self.spawn()
        try:
            await until(lambda: started() or not self.running, timeout)
        except TimeoutError:
            raise TimeoutError(f"The bot did not log in:\n{self.output[-4000:]}") from None
        if not self.running:
            status = self._process.returncode
            raise RuntimeError(f"The bot exited with {status}:\n{self.output[-4000:]}")

    async def wait(self, timeout: float = 30) -> int:
        """Wait for it to exit. Returns its status, which is minus the signal if one ended it."""
        try:
            await until(lambda: not self.running, timeout)
        except TimeoutError:
            raise TimeoutError(f"The bot did not exit:\n{self.output[-4000:]}") from None
        # Let the server read what was already on the wire, and see the sockets close.
        await asyncio.sleep(0.01)
        return self._process.returncode

    async def stop(self, timeout: float = 15) -> int:
        """Send SIGTERM and wait for it to exit."""
        self._process.terminate()
        return await self.wait(timeout)

    async def kill(self) -> int:
        """Send SIGKILL and wait for it to exit."""
        self._process.kill()
        return await self.wait()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self.running:
            await self.kill()
        if error:
            error.add_note(f"The bot's last output:\n{self.output[-4000:]}")

    def _environment(self) -> dict[str, str]:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("PELMAN_", "DISCORD_"))
            and not name.upper().endswith("_PROXY")
        }
        merged = {
            **inherited,
            "PYTHONUNBUFFERED": "1",
            "XDG_DATA_HOME": str(self.directory),
            **self.env,
            "PELMAN_API_URL": self._server.api_url,
            "PELMAN_GATEWAY_URL": self._server.gateway_url,
        }
        return {name: value for name, value in merged.items() if value is not None}
