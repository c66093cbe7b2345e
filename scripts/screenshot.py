"""Plays four games in the demo, in Chromium, and saves them as a row of phones in docs/demo.png."""

import asyncio
import re
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.browser.club import DemoClub
from tests.browser.driver import CHROMIUM, PHONE, chromium, open_demo
from tests.club import text_on
from tests.packs import lists

TARGET = Path(__file__).parents[1] / "docs" / "demo.png"
# As wide as the tests' phone, but only as high as these messages need.
SCREEN = PHONE | {"viewport": {"width": 360, "height": 560}, "device_scale_factor": 2}
STYLE = "#welcome, #bar label, #member { visibility: hidden }"
GAP, CORNER = 32, 36

WORDS = [
    ("the butterfly", "la mariposa"), ("the library", "la biblioteca"), ("to remember", "recordar"),
    ("breakfast", "el desayuno"), ("the rainbow", "el arcoíris"), ("thank you", "gracias"),
]  # fmt: skip


async def play(club, turns):
    """Taps a pair for each `+` in `turns`, and a miss for each `-`."""
    rng = Random(1)
    rule, cards = club.dealt()[0].matching, club.cards()
    for turn in turns:
        await club.wait(10)
        lying = club.face_down()
        first = rng.choice(lying)
        wanted = [
            other
            for other in lying
            if other != first and rule.matches(cards[first], cards[other]) == (turn == "+")
        ]
        await club.tap(first)
        await club.tap(rng.choice(wanted))


async def party_until(demo, club, text, **options):
    await club.say(club.mod, "party", **options)
    demo.site.server.add_crowd(club.channel)
    await club.press(club.mod, "party_start")
    while not re.search(text, text_on(club.board()), re.DOTALL):
        await demo.wait(1)


async def question(demo, club):
    await party_until(demo, club, "Round 2.*🥇")
    while not ("💡" in (text := text_on(club.board())) and "⏳" in text):
        await demo.wait(0.5)


async def podium(demo, club):
    await party_until(demo, club, "🏆", rounds=2)


async def classic(_, club):
    await club.deal(club.mod, club.ada)
    await play(club, "-+-+-++")


async def word_list(_, club):
    await lists.add(club, "spanish", WORDS)
    await club.deal(club.mod, club.ada, pack="spanish")
    await play(club, "-+-+")


async def photograph(browser, scene):
    with TemporaryDirectory() as folder:
        async with open_demo(browser, Path(folder), screen=SCREEN, seed=1) as demo:
            club = DemoClub(demo)
            await demo.open_channel(club.channel.name)
            await scene(demo, club)
            await demo.wait(0)
            return Image.open(BytesIO(await demo.page.screenshot(style=STYLE)))


def in_a_row(screens):
    width, height = screens[0].size
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), CORNER, fill=255)
    row = Image.new("RGBA", (len(screens) * (width + GAP) - GAP, height))
    for index, screen in enumerate(screens):
        row.paste(screen, (index * (width + GAP), 0), corners)
    return row


async def main():
    async with chromium() as browser:
        screens = [
            await photograph(browser, each) for each in (question, podium, classic, word_list)
        ]
    in_a_row(screens).save(TARGET, optimize=True)


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("Put Chromium on your PATH.")
    asyncio.run(main())
    print(f"Saved {TARGET}")
