"""The lobby's menus and forms in the demo."""

from playwright.async_api import expect

PRESETS = "way to play"


async def test_each_choice_changes_the_lobby_whatever_its_picture(demo):
    for preset, cards in [("Quick", 16), ("Expert", 54), ("Marathon", 104), ("Classic", 52)]:
        await demo.choose(PRESETS, preset)
        assert f"{cards} cards" in await demo.text()


async def test_the_same_entry_can_be_chosen_twice(demo):
    await demo.choose(PRESETS, "Quick")
    await demo.press("Options")
    await demo.choose("Choose an option", "pack")
    await demo.page.locator("article.private [data-menu]").last.click()
    await demo.sheet.get_by_role("button", name="standard").click()
    await expect(demo.board).to_contain_text("52 cards")
    await demo.choose(PRESETS, "Quick")
    assert "16 cards" in await demo.text()


async def test_a_menu_stays_open_while_the_lobby_changes(demo):
    await demo.page.get_by_label(PRESETS).click()
    wren = await demo.second_tab("Wren")
    await wren.press("Join")
    await expect(demo.board).to_contain_text("Wren")
    await demo.sheet.get_by_role("button", name="Quick").click()
    await demo.ready()
    assert "16 cards" in await demo.text()


async def test_a_shape_is_drawn_in_a_form(demo):
    await demo.open_channel("general")
    await demo.type("/pelman start pack: mini layout: custom")
    await demo.submit("#####\n##.##\n#...#\n#####")
    await demo.press("Deal")
    alt_text = await demo.board.locator("img").get_attribute("alt")
    assert "A1-A5, B1-B4, C1-C2, D1-D5" in alt_text
