"""Typing in the demo: moves, mentions and commands."""

from playwright.async_api import expect

from tests.browser.player import Player


async def solo(demo, options="pack: mini"):
    await demo.open_channel("general")
    await demo.type(f"/pelman start {options}")
    await demo.press("Deal")
    return Player(demo)


async def test_a_typed_game_reaches_its_end_while_the_bot_deletes_the_moves(demo):
    player = await solo(demo)
    typed = 0
    while not await player.over():
        for label in await player.next_turn():
            await demo.box.press_sequentially(f"{label.lower()}\n")
            await demo.ready()
            typed += 1
            assert await demo.box.input_value() == ""
            assert await demo.error.count() == 0
            if not await player.over():
                await player.look()
                assert label in player.face_up
    assert typed >= 16
    assert await demo.page.locator("article:not(.bot)").count() < 4


async def test_moves_typed_faster_than_the_answers_all_arrive(demo):
    player = await solo(demo)
    async with demo.env.operation():  # the bot is busy
        await demo.box.press_sequentially("b4\na2\n")
    await demo.ready()
    await player.look()
    assert set(player.face_up) == {"B4", "A2"}


async def test_a_mention_and_a_command_flip_as_the_manual_writes_them(demo):
    player = await solo(demo, "")
    for text, labels in [
        ("@Pelman c1", {"C1"}),
        ("/pelman flip c3", {"C1", "C3"}),
        ("/pelman flip cards: b7 c2", {"B7", "C2"}),
    ]:
        await demo.type(text)
        await player.look()
        assert set(player.face_up) == labels
    await expect(demo.page.locator("article:not(.bot) .mention")).to_have_text("@Pelman")

    await demo.type("/pelman leaderboard by: wins")
    assert "Most wins" in await demo.text(demo.messages.last)


async def test_options_of_every_kind_reach_the_bot(demo):
    await demo.open_channel("general")
    await demo.type("/Pelman start computers:2 level:Hard  jokers: true")
    text = await demo.text()
    assert "2 computers (hard)" in text
    assert "54 cards" in text
    await demo.type("/pelman stats player: @wren")
    assert "Wren" in await demo.text(demo.messages.last)

    await demo.type("/pelman-admin settings defaults: pack: mini, rounds: 3 channels: #general")
    await demo.type("/pelman-admin settings")
    settings = await demo.text(demo.private)
    assert "pack: mini" in settings
    assert "rounds: 3" in settings
    await expect(demo.private.locator("[data-channel]")).to_have_text("#general")


async def test_a_wrong_command_stays_in_the_box_with_the_reason(demo):
    await demo.view_as("Wren")
    for text, reason in [
        ("/pelman lederboard", "no such command"),
        ("/pelman leaderboard bye: wins", 'no option "bye"'),
        ("/pelman leaderboard by: luck", "by: must be one of"),
        ("/pelman leaderboard by:", "by: needs a value"),
        ("/pelman leaderboard by: wins by: solo", "by: is given twice"),
        ("/pelman leaderboard wins", "such as by:"),
        ("/pelman start computers: two", "must be a whole number"),
        ("/pelman start computers: 99", "11"),
        ("/pelman join now", "has no options"),
        ("/pelman kick", "needs player:"),
        ("/pelman-admin settings", "View as Robin"),
    ]:
        await demo.type(text)
        assert reason in await demo.error.inner_text()
        assert await demo.box.input_value() == text
    assert await demo.messages.count() == 1  # the lobby


async def test_a_command_can_be_put_together_from_the_suggestions(demo):
    await demo.box.fill("/lead")
    for label in ["/pelman leaderboard", "by:", "wins"]:
        await demo.page.locator("#suggestions").get_by_text(label, exact=True).click()
    assert await demo.box.input_value() == "/pelman leaderboard by: wins "
    await demo.press("Send")
    assert "Most wins" in await demo.text(demo.messages.last)

    await demo.box.fill("hello @pe")
    await demo.ready()
    await demo.box.press("Tab")
    assert await demo.box.input_value() == "hello @Pelman "


async def test_chat_is_markdown_and_never_html_and_can_be_edited(demo):
    await demo.type("**bold** <img src=x> `a  b` \\*plain\\* @nobody")
    message = demo.messages.last
    assert await demo.text(message) == "bold <img src=x> a  b *plain* @nobody"
    await expect(message.locator("strong")).to_have_text("bold")
    await demo.press("Edit")
    await demo.submit("@wren hello")
    assert await demo.text(message) == "@Wren hello"


async def test_a_move_after_a_ping_leaves_the_box_empty(demo, club):
    await club.deal()
    await demo.view_as(club.mover().name)
    await demo.wait(45)
    assert (await demo.text()).startswith(f"@{club.mover().name}")
    await demo.box.press_sequentially("b4\n")
    await demo.ready()
    await demo.box.press_sequentially("c5\n")
    await demo.ready()
    player = Player(demo)
    await player.look()
    assert set(player.face_up) == {"B4", "C5"}


async def test_a_file_is_attached_to_a_command(demo):
    await demo.box.fill("/pelman-admin add-pack name: pets fi")
    async with demo.page.expect_file_chooser() as opened:
        await demo.page.locator("#suggestions").get_by_text("file:", exact=True).click()
    pairs = "dog,perro\ncat,gato\ncow,vaca\nspider,araña\n".encode()
    picker = await opened.value
    await picker.set_files({"name": "my pets.csv", "mimeType": "text/csv", "buffer": pairs})
    await expect(demo.box).to_have_value("/pelman-admin add-pack name: pets file: my pets.csv ")
    await demo.press("Send")
    assert "araña" in await demo.text(demo.private)


async def test_a_tap_on_a_command_puts_it_in_the_box(demo):
    await demo.type("/pelman leaderboard")
    await demo.messages.last.get_by_text("/pelman start").first.click()
    assert await demo.box.input_value() == "/pelman start "
