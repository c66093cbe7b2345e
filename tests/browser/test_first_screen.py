"""What the demo offers before anything is typed."""

from itertools import combinations

from playwright.async_api import expect


async def test_the_daily_is_one_tap_away_and_is_played_to_its_end(demo):
    play = demo.page.get_by_role("button", name="Play", exact=True)
    await expect(play).to_be_in_viewport(ratio=1)
    await demo.press("Play")
    board, faces = demo.private, {}
    unseen = (await demo.buttons(board))[:24]
    while "Share" not in await demo.buttons(board):
        pair = next(((a, b) for a, b in combinations(faces, 2) if faces[a] == faces[b]), None)
        turn = pair or (unseen.pop(), unseen.pop())
        for label in turn:
            await demo.tap_card(label, board)
            faces[label] = await board.locator(f"[data-press$=':{label}']").all_inner_texts()
        if faces[turn[0]] == faces[turn[1]]:
            del faces[turn[0]], faces[turn[1]]
    assert await demo.out_of_view(board) == []

    await demo.press("Share")
    await demo.view_as("Wren")
    assert await demo.private.count() == 0
    await demo.press("Play", demo.board)
    assert "A1" in await demo.buttons(demo.private)
