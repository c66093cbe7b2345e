"""Games that are played to the end by taps alone."""

from tests.browser.player import Player


async def test_a_game_against_the_computer_is_played_on_the_keys(demo):
    await demo.choose("way to play", "Quick")
    await demo.press("Deal")
    player, turns = Player(demo), 0
    while not await player.over():
        turn = await player.next_turn()
        if not (await demo.text()).startswith("Robin"):
            await demo.wait(1)
            continue
        turns += 1
        await demo.wait(1)
        for label in turn:
            await demo.tap_card(label)
    assert turns
    assert "Robin" in await demo.text()
    assert await demo.out_of_view() == []
    assert await demo.private.count() == 0  # no tap was refused


async def test_a_button_board_shows_each_face_on_its_button(demo, club):
    await club.deal(club.ada, board="buttons", pack="mini")
    await demo.wait(0)
    first, second = club.pair(matching=False)
    await demo.tap_card(first)
    await demo.tap_card(second)
    assert not {first, second} & set(await demo.buttons())
    await demo.wait(1)  # or the same card again would be a double tap
    for _ in range(8):
        for label in club.pair():
            await demo.tap_card(label)
    assert "Rematch" in await demo.buttons()


async def test_taps_faster_than_the_answers_all_arrive(demo, club):
    await club.deal(club.ada)
    await demo.wait(0)
    async with demo.env.operation():  # the bot is busy
        for key in ["B", "7", "C"]:
            await demo.board.get_by_role("button", name=key, exact=True).tap()
    await demo.ready()
    await demo.press("2")
    player = Player(demo)
    await player.look()
    assert set(player.face_up) == {"B7", "C2"}
