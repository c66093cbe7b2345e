"""The `pelman` program on a machine whose clock is ahead by the seconds in the file `ahead`."""

import sys
import time
from datetime import UTC, datetime
from pathlib import Path

COMMAND = (sys.executable, "-P", Path(__file__).resolve(), "run")


def set_ahead(bot, seconds):
    (written := bot.directory / "ahead.new").write_text(str(seconds))
    written.rename(bot.directory / "ahead")


if __name__ == "__main__":
    import discord

    from bot.cli import app

    real = time.time
    time.time = lambda: real() + float(Path("ahead").read_text())
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
    app()
