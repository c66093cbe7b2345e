"""With 250 ms of delay each way, a thumb that taps three cards a second loses none."""

import pytest

from bot.store import codec
from tests.club import text_on

pytestmark = pytest.mark.parametrize("demo", [{"min_reveal_seconds": 3}], indirect=True, ids=[""])


async def tap_quickly(demo, labels, board):
    """Taps where the cards lay at first, and does not wait to see any of them."""
    boxes = await demo.card_boxes(board)
    demo.env.delay = 0.25
    for box in map(boxes.get, labels):
        await demo.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await demo.wait(1 / 3)
    await demo.wait(1)
    assert await demo.error.count() == 0


def flipped(club):
    saved = club.sql("SELECT action FROM actions WHERE action LIKE '[\"flip\"%' ORDER BY step")
    return [str(label) for [action] in saved for label in codec.load_action(action).labels]


async def test_a_run_of_known_pairs_counts_at_a_table(demo, club):
    await club.deal(preset="buttons")
    mover, cards = club.mover(), club.cards()
    await demo.view_as(mover.name)
    await demo.wait(10)  # until "Your table is open" has gone
    run = sorted(cards, key=lambda label: str(cards[label]))[:10]
    await tap_quickly(demo, run, demo.board)
    assert flipped(club) == run
    assert f"{mover.name} **5**" in text_on(club.board())
    assert await demo.private.count() == 0


async def test_every_tap_counts_on_the_daily(demo, club):
    await demo.type("/pelman daily")
    await demo.wait(1)
    labels = list(await demo.card_boxes(demo.private))[::2]
    await tap_quickly(demo, labels, demo.private)
    assert flipped(club) == labels


async def test_a_tap_and_its_answer_each_take_the_delay_and_a_form_still_opens(demo):
    demo.env.delay = 0.25
    await demo.type("/pelman-admin add-pack name: words")
    await demo.wait(0.45)
    assert await demo.sheet.count() == 0
    await demo.wait(0.1)
    assert await demo.sheet.get_by_role("textbox").count() == 1
