"""The demo's members, their private messages, and channels and threads."""

from playwright.async_api import expect

from bot.demo.server import MEMBERS


async def test_six_members_join_one_table(demo):
    assert len(MEMBERS) >= 6
    for name in MEMBERS[1:]:
        await demo.view_as(name)
        await demo.press("Join")
    text = await demo.text()
    assert all(name in text for name in MEMBERS)
    await demo.board.get_by_text("@Robin").click()
    await expect(demo.page.get_by_label("Viewing as")).to_have_value("Robin")


async def test_a_reload_keeps_the_member_and_the_channel(demo):
    await demo.view_as("Finch")
    await demo.open_channel("general")
    await demo.type("first")
    await demo.page.reload()
    await demo.ready()
    await demo.type("second")
    assert await demo.page.get_by_label("Viewing as").input_value() == "Finch"
    assert await demo.messages.locator(".text").all_inner_texts() == ["first", "second"]
    assert await demo.messages.locator(".author b").all_text_contents() == ["Finch", "Finch"]


async def test_a_private_message_is_for_one_member_until_it_is_dismissed(demo):
    await demo.type("/pelman rules")
    await demo.view_as("Wren")
    assert await demo.private.count() == 0
    await demo.view_as("Robin")
    assert "Only you can see this" in await demo.private.inner_text()
    await demo.press("Dismiss message")
    assert await demo.private.count() == 0


async def test_a_game_is_played_in_a_thread(demo):
    await demo.type("/pelman start thread: true pack: mini")
    await demo.page.locator("article.system [data-channel]").click()
    await demo.ready()
    assert "16 cards" in await demo.text()
    await demo.press("Deal")
    await demo.type("a1")
    assert "Face up: A1" in await demo.board.locator("img").get_attribute("alt")

    await demo.open_channel("card-table")
    assert await demo.buttons() == ["Join"]
    await demo.open_channel("Robin")
    assert "Face up: A1" in await demo.board.locator("img").get_attribute("alt")


async def test_the_page_says_when_the_demo_has_stopped(demo):
    await demo.site.close()
    await expect(demo.page.locator("#error")).to_contain_text("not running")


async def test_six_members_play_a_tournament_in_threads(demo, club):
    await demo.view_as(club.mod.name)
    await demo.type("/pelman tournament rounds: 1 seats: 3")
    for name in reversed(MEMBERS):
        await demo.view_as(name)
        await demo.press("Join")
    await demo.press("Begin")
    await demo.wait(32)
    assert len(club.channel.threads) == 2
    for thread in club.channel.threads:
        await demo.open_channel(club.channel.name)
        await demo.board.get_by_text(thread.name).click()
        await demo.ready()
        await demo.view_as(club.mover(thread).name)
        for label in club.pair(thread):
            await demo.tap_card(label)
        assert "✅" in await demo.text()
    await demo.wait(15 * 60)
    await demo.open_channel(club.channel.name)
    assert "Rematch" in await demo.buttons()


async def test_a_file_from_the_bot_can_be_downloaded(demo, club):
    await club.deal(pack="mini")
    await club.play_out()
    await demo.view_as(club.mod.name)
    await demo.type("/pelman-admin export")
    async with demo.page.expect_download() as started:
        await demo.private.locator("a[download]").first.click()
    download = await started.value
    assert (await download.path()).read_bytes() == demo.env.file(
        club.channel.history(viewer=club.mod)[-1].attachments[0].url
    )
