"""No card moves by more than a quarter of its width during a game, whatever is written on it."""

import pytest

from tests.browser.word_lists import WORD_LISTS
from tests.packs import lists


async def play_and_watch(demo, club):
    """Misses, and then takes every pair but the last. Returns all that the cards have read."""
    await demo.wait(10)  # until "Your table is open" has gone
    dealt, read = await demo.card_boxes(), set()
    for matching in [False] + [True] * (len(dealt) // 2 - 1):
        for label in club.pair(matching=matching):
            await club.tap(label)
            await demo.wait(1)
            for card, box in (await demo.card_boxes()).items():
                was = dealt[card]
                moved = max(abs(box[edge] - was[edge]) for edge in ("left", "right", "top"))
                assert moved <= was["width"] / 4, (card, await demo.buttons())
            assert await demo.wrapped() == await demo.out_of_view() == []
            read |= {text.strip("\u2800") for text in await demo.buttons()}
    return read


@pytest.mark.parametrize("name", WORD_LISTS)
async def test_no_word_moves_a_card(demo, club, name):
    await lists.add(club, name, WORD_LISTS[name])
    await club.deal(pack=name)
    read = await play_and_watch(demo, club)
    short = {side for pair in WORD_LISTS[name] for side in pair if len(side) <= 7}
    assert len(short - read) <= 2  # the last pair is not turned


@pytest.mark.parametrize("pack", ["mini", "pictures", "emoji"])
async def test_no_face_moves_a_card(demo, club, pack):
    await club.deal(board="buttons", pack=pack, **({} if pack == "mini" else {"pairs": 5}))
    await play_and_watch(demo, club)
    if pack == "emoji":
        face = demo.board.locator(".button img").first
        assert await face.evaluate("(image) => image.naturalWidth") > 0
