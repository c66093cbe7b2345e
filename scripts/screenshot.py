"""Plays the demo in Chromium until the game is well under way, and saves docs/demo.png."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.driver import CHROMIUM, chromium, open_demo
from tests.browser.player import Player
from tests.host.playing import is_match

TARGET = Path(__file__).parents[1] / "docs" / "demo.png"
SCREEN = {"viewport": {"width": 640, "height": 900}, "device_scale_factor": 2}
CARDS_LEFT = 42
# The board alone: with a margin, and with its author even if it follows another of the bot's.
STYLE = """
    #messages .bot { border-block: 12px solid transparent }
    #messages .bot .author { display: flex }
"""


async def play(demo):
    """Stops when Robin has just taken a pair."""
    player = Player(demo)
    await demo.press("Deal")
    while True:
        turn = await player.next_turn()
        if not (await demo.text()).startswith("@Robin"):
            await demo.wait(1)
        elif is_match(player.face_up) and len(player.on_table) <= CARDS_LEFT:
            return
        else:
            await demo.type(" ".join(turn))


async def main(folder):
    async with chromium() as browser, open_demo(browser, folder, screen=SCREEN, seed=1) as demo:
        await play(demo)
        await demo.board.screenshot(path=TARGET, style=STYLE)


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("Put Chromium on your PATH.")
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
    print(f"Saved {TARGET}")
