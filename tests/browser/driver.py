"""The demo in Chromium, used as a person would use it.

    async with chromium() as browser, open_demo(browser, folder) as demo:
        await demo.press("Deal")
        await demo.type("a1 a2")
        await demo.wait(6)
        await demo.page.screenshot(path="board.png")

Each action returns when the page shows its result. Time passes only in `wait`.
"""

import re
import shutil
from contextlib import asynccontextmanager
from random import Random

from playwright.async_api import async_playwright, expect

from bot.demo.serving import opened
from bot.settings import Settings

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)

_TIMEOUT = 60_000  # milliseconds, for a loaded machine
expect.set_options(timeout=_TIMEOUT)

_READY = """() => {
    if (document.body.inert) throw Error("The page has lost its connection to the demo.");
    return document.body.ariaBusy === "false" && [...document.images].every((i) => i.complete);
}"""

# The text, pictures and controls of a message that are not wholly inside the channel's area.
_OUT_OF_VIEW = """(message, selector) => {
    const area = document.getElementById("scroller").getBoundingClientRect();
    return [...message.querySelectorAll(selector)].flatMap((part) => {
        const box = part.getBoundingClientRect();
        const over = Math.max(
            area.top - box.top, box.bottom - area.bottom, box.right - area.right);
        const name = part.localName === "img" ? "the picture" : part.textContent;
        return over > 0.5 ? [`${name} (by ${Math.round(over)} px)`] : [];
    });
}"""

_WRAPPED = """() => [...document.querySelectorAll("#messages .row")].flatMap((row) => {
    const buttons = [...row.querySelectorAll(".button")];
    const fits = (each) =>
        each.offsetTop === buttons[0].offsetTop && each.scrollWidth <= each.clientWidth;
    const widths = buttons.map((each) => `${each.textContent} (${each.offsetWidth} px)`);
    return buttons.every(fits) ? [] : [`${widths.join(", ")} in ${row.offsetWidth} px`];
})"""

_BOXES = """(cards) => Object.fromEntries(cards.map(
    (card) => [card.dataset.press.split(":").at(-1), card.getBoundingClientRect().toJSON()]))"""


class Demo:
    def __init__(self, page, env, site):
        self.page, self.env, self.site = page, env, site
        self.box = page.get_by_label("Message", exact=True)
        self.error = page.get_by_role("alert")
        self.sheet = page.get_by_role("dialog")  # the open menu or form
        self.messages = page.locator("article.message")
        self.private = page.locator("article.private").last
        # The newest public message with buttons: a lobby, a board or a result.
        self.board = page.locator("article.bot:not(.private):has(.button)").last

    async def ready(self):
        await self.page.wait_for_function(_READY, polling=10)

    async def type(self, text):
        """Sends a message, or a command written as in the manual."""
        await self.box.fill(text)
        await self.box.press("Enter")
        await self.ready()

    async def press(self, label, message=None):
        """Presses the newest button with this label."""
        await (message or self.page).get_by_role("button", name=label, exact=True).last.click()
        await self.ready()

    async def press_action(self, action, message=None):
        """Presses the newest button for this action of the bot's, in any language."""
        named = f"[data-press*=':{action}:'], [data-press$=':{action}']"
        await (message or self.page).locator(named).last.click()
        await self.ready()

    async def pick(self, value):
        """Chooses the entry with this value in the newest menu that has one, in any language."""
        entry = f".entry[value='{value}']"
        await self.page.locator(f".menu:has({entry}) > button").last.click()
        await self.sheet.locator(entry).click()
        await self.ready()

    async def tap_card(self, label, message=None):
        """Taps a card's own button, or its two keys. The board must be in view."""
        board = message or self.board
        own = board.locator(f"[data-press$=':{label}']")
        keys = [board.get_by_role("button", name=key, exact=True) for key in (label[0], label[1:])]
        for key in [own] if await own.count() else keys:
            assert await self.out_of_view(board) == []
            await key.tap()
            await self.ready()

    async def choose(self, menu, entry):
        """Opens the newest menu whose placeholder has `menu`, and chooses an entry by its start."""
        await self.page.locator("[data-menu]").and_(self.page.get_by_label(menu)).last.click()
        start = re.compile(rf"^\W*{re.escape(entry)}", re.IGNORECASE)
        await self.sheet.get_by_role("button", name=start).first.click()
        await self.ready()

    async def submit(self, *values):
        """Fills the fields of the open form, in order, and submits it."""
        for index, value in enumerate(values):
            await self.sheet.get_by_role("textbox").nth(index).fill(value)
        await self.sheet.locator("[value=submit]").click()
        await self.ready()

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(name)
        await self.ready()

    async def open_channel(self, name):
        """Opens the last channel or thread whose name contains `name`."""
        channels = self.page.get_by_label("Channel", exact=True)
        value = await channels.locator("option", has_text=name).last.get_attribute("value")
        await channels.select_option(value)
        await self.ready()

    async def second_tab(self, name):
        """Opens the demo again, as another member."""
        other = Demo(await self.page.context.new_page(), self.env, self.site)
        await other.page.goto(self.site.url)
        await other.view_as(name)
        return other

    async def wait(self, seconds):
        """Moves the bot's clock forward, at once."""
        async with self.env.operation():
            await self.env.pass_time(seconds)
        await self.page.evaluate(
            "import('/static/connection.js').then(({request}) => request({do: 'view'}))"
        )
        await self.ready()

    async def text(self, message=None):
        return "\n".join(await (message or self.board).locator(".text").all_inner_texts())

    async def buttons(self, message=None):
        return await (message or self.board).locator(".button").all_inner_texts()

    async def card_boxes(self, message=None):
        """Where each card of a button board is on the screen, by its label."""
        return await (message or self.board).locator("[data-press*='card:']").evaluate_all(_BOXES)

    async def wrapped(self):
        """Lists the rows of buttons in the channel that wrap, or have a label that is cut off."""
        return await self.page.evaluate(_WRAPPED)

    async def out_of_view(self, message=None, parts=".text > *, img, .button, [data-menu]"):
        """Lists the parts of a message that cannot be seen whole without scrolling."""
        return await (message or self.board).evaluate(_OUT_OF_VIEW, parts)


@asynccontextmanager
async def chromium():
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM) as browser,
    ):
        yield browser


@asynccontextmanager
async def open_demo(browser, folder, *, screen=PHONE, seed=0, min_reveal_seconds=0, locale="en-GB"):
    """Opens a new demo on its first screen. An error in the bot or in the page fails the block."""
    settings = Settings(
        database=folder / "demo.db", min_reveal_seconds=min_reveal_seconds, shard_count=1
    )
    errors = []
    async with (
        opened(settings, rng=Random(seed), locale=locale) as (env, site),
        await browser.new_context(**screen, locale=locale) as context,
    ):
        context.set_default_timeout(_TIMEOUT)
        context.on("weberror", lambda error: errors.append(error.error))
        demo = Demo(await context.new_page(), env, site)
        await demo.page.goto(site.url)
        await demo.ready()
        yield demo
    env.raise_errors()
    assert not errors
