"""Plays the demo in Chromium until the game is well under way, and saves docs/demo.png."""

import asyncio
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from bot.demo.serving import MEMBERS, opened
from bot.settings import Settings
from tests.host.playing import best_turn, face_down, is_match, ranks_shown

TARGET = Path(__file__).parents[1] / "docs" / "demo.png"
CARDS_LEFT = 42
PICTURE = 'img[alt*="Face down"]'


async def play(page):
    await page.get_by_role("button", name="Deal", exact=True).click()
    board = page.locator(PICTURE).last
    my_turn = page.locator("#channel-message-list").get_by_text(f"@{MEMBERS[0]}")
    composer = page.locator("#channel-composer-input")
    ranks, played = {}, None
    while True:
        await asyncio.sleep(0.1)
        alt_text = await board.get_attribute("alt")
        shown, hidden = ranks_shown(alt_text), face_down(alt_text)
        ranks |= shown
        if is_match(shown) and len(hidden) <= CARDS_LEFT and await my_turn.count():
            return
        if alt_text != played and len(shown) != 1 and await my_turn.count():
            await composer.fill(" ".join(best_turn(hidden, ranks)).lower())
            await composer.press("Enter")
            played = alt_text


async def capture(page):
    """The board's message, which may have moves above and below it."""
    await page.mouse.move(0, 0)
    await asyncio.sleep(1)  # for the picture to load
    message = page.locator("#channel-message-list > *", has=page.locator(PICTURE)).last
    await message.evaluate("message => message.style.cssText = 'margin: 0; padding-block: 16px'")
    await message.screenshot(path=TARGET)


async def main(chromium, scratch):
    settings = Settings(database=scratch / "demo.db", min_reveal_seconds=1, shard_count=1)
    async with opened(settings, rng=Random(1)) as (env, preview), async_playwright() as driver:
        clock = asyncio.create_task(env.keep_time(preview))
        browser = await driver.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 680, "height": 900}, device_scale_factor=2)
        await page.goto(preview.url)
        await asyncio.wait_for(play(page), 300)
        await capture(page)
        await browser.close()
        await preview.close()
        await clock


if __name__ == "__main__":
    found = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    with TemporaryDirectory() as folder:
        asyncio.run(main(found or sys.exit("Put Chromium on your PATH."), Path(folder)))
    print(f"Saved {TARGET}")
