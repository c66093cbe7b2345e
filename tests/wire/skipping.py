"""The `pelman` program with a clock that a test can move forward, so that it waits for no turn.

A test writes a number of seconds to the file `skip` in the bot's folder. The bot adds them to
`time.monotonic`, which all its timers use, and deletes the file. It runs on asyncio's own loop,
as on Windows, because uvloop has a clock of its own.
"""

import asyncio
import sys
import time
from pathlib import Path

COMMAND = (sys.executable, Path(__file__).resolve(), "run")

_LOOK_SECONDS = 0.01


async def skip(bot, seconds):
    """Returns once the bot's clock has moved."""
    request = bot.directory / "skip"
    written = request.with_suffix(".new")
    written.write_text(str(seconds))
    written.rename(request)
    async with asyncio.timeout(30):
        while request.exists():
            await asyncio.sleep(_LOOK_SECONDS)


class _Skipping(asyncio.DefaultEventLoopPolicy):
    skipped = 0.0

    def new_event_loop(self):
        loop = super().new_event_loop()
        loop.call_soon(self._look, loop)
        return loop

    def _look(self, loop):
        if (request := Path("skip")).exists():
            self.skipped += float(request.read_text())
            request.unlink()
        loop.call_later(_LOOK_SECONDS, self._look, loop)


if __name__ == "__main__":
    from bot.cli import app
    from bot.host import running

    policy, real = _Skipping(), time.monotonic
    time.monotonic = lambda: real() + policy.skipped
    running.new_event_loop = policy.new_event_loop
    app()
