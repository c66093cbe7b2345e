"""On a 360x720 screen, a board is in view as a whole, and so is the winner at the end."""

import pytest

from bot.game.presets import PRESETS

WINNER = ".text > :first-child"


async def check_first_turns(demo, club):
    """Taps a miss and a pair. The board stays in view, and keeps its height."""
    heights = set()

    async def look():
        await demo.wait(0)
        assert await demo.out_of_view() == [], club.dealt()[0]
        heights.add(round((await demo.board.bounding_box())["height"]))

    await look()
    for matching in (False, True):
        for label in club.pair(matching=matching):
            await club.tap(label)
        await look()
    assert len(heights) == 1, club.dealt()[0]


async def check_end(demo, club):
    await club.play_out()
    await demo.wait(0)
    assert "win" in await demo.board.locator(WINNER).inner_text()
    assert await demo.out_of_view(parts=f"{WINNER}, .button") == []


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_preset_fits(demo, club, preset):
    await club.lobby()
    await demo.wait(10)  # until "Your table is open" has gone
    await demo.page.get_by_label("way to play").click()
    await demo.sheet.locator(f"[value={preset}]").click()
    await demo.ready()
    await demo.press("Deal")
    await check_first_turns(demo, club)
    for _ in range(4):  # typed moves lie under the board until they are deleted
        await club.miss()
        await demo.wait(0)
        assert await demo.out_of_view() == []
    await check_end(demo, club)


@pytest.mark.parametrize("layout", ["grid", "compact"])
async def test_every_table_of_up_to_54_cards_fits(demo, club, layout):
    for cards in range(8, 55, 2):
        await club.deal(layout=layout, pack="pictures", pairs=cards // 2)
        await check_first_turns(demo, club)
        if cards in (8, 54):  # a result has the same lines at every size
            await check_end(demo, club)
        else:
            await club.say(club.mod, "stop")


async def test_a_table_of_six_fits(demo, club):
    await club.deal(*club.members.values(), jokers=True)
    await check_first_turns(demo, club)
    await check_end(demo, club)


@pytest.mark.parametrize("board", ["picture", "buttons"])
async def test_chat_does_not_push_the_top_of_a_board_off_the_screen(demo, club, board):
    await club.deal(pack="mini", board=board)
    await demo.wait(10)  # until "Your table is open" has gone
    for turn in range(26):
        if turn % 2:
            await (club.cy, club.mod)[turn // 2 % 2].send(club.channel, "So close!")
        for label in club.pair(matching=False):
            await club.tap(label)
        await demo.wait(1)
        assert await demo.out_of_view() == [], turn


@pytest.mark.parametrize("lines", [1, 3])
async def test_typed_moves_and_chat_leave_the_board_in_view_for_each_turn(demo, club, lines):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await demo.wait(10)  # until "Your table is open" has gone
    for turn in range(12):
        await club.miss()
        for line in range(lines):
            await (club.mod, club.cy)[line % 2].send(club.channel, "So close!")
        await demo.wait(2 if lines > 1 else 0)
        assert await demo.out_of_view() == [], turn


async def test_a_form_arrives_although_its_board_has_moved(demo, club):
    await club.deal(club.ada, mode="show", pack="mini")
    await club.match()
    await demo.wait(0)
    await demo.press("Solve")
    await club.say(club.cy, "board")
    await demo.submit(club.dealt()[1].puzzle.answers[0])
    assert await demo.page.get_by_text("That's it!").count() == 1


async def test_the_page_leaves_the_screen_to_the_channel(demo):
    channel = await demo.page.get_by_role("main").bounding_box()
    assert channel["width"] == 360
    assert channel["height"] >= 720 - 90
    assert await demo.out_of_view() == []
