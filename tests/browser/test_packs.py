"""A server's own packs on a phone."""

LIST = """puerta grande = WOMAN
子どもたち = خبز طازج
to be (a place, a mood, or any state that will not last for very long) = mammoth
puerta = Straße
жёлтый = 👨‍👩‍👧"""

_BOXES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


async def turn_cards(demo):
    """Turns eight of the ten cards, so the game goes on, and checks that no button moves."""
    await demo.press("Deal")
    buttons = demo.board.locator(".button")
    before = await buttons.evaluate_all(_BOXES)
    for index in range(8):
        await buttons.nth(index).click()
        await demo.ready()
        assert await buttons.evaluate_all(_BOXES) == before
        assert await demo.out_of_view() == []
        yield buttons.nth(index)


async def test_no_word_moves_a_button(demo):
    await demo.open_channel("general")
    await demo.type("/pelman-admin add-pack name: words")
    await demo.submit(LIST)
    await demo.press("Save")
    await demo.type("/pelman start pack: words")
    assert "puert." in [await button.inner_text() async for button in turn_cards(demo)]


async def test_the_servers_emoji_are_drawn(demo):
    await demo.open_channel("general")
    await demo.type("/pelman start pack: emoji pairs: 5")
    async for button in turn_cards(demo):
        assert await button.locator("img").evaluate("(image) => image.naturalWidth") > 0
