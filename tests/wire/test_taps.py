"""Taps on a real connection: slow answers, lost answers, expired tokens and kills."""

import copy
import re
from dataclasses import replace

from tests.loopback.api.interactions import DEFER, UPDATE
from tests.playing import flip_of, two_cards
from tests.wire.sitting import PATIENCE_SECONDS, together, until

BUTTONS = {"board": "buttons"}


def next_miss(table):
    """The mover, and the labels of two cards that do not match and are not up."""
    game = table.game
    rest = replace(game, lying=tuple(i for i in game.lying if i not in game.turned))
    return table.people[game.mover], flip_of(game, *two_cards(rest, False)).labels


def tap(table, player, label, board=None):
    return player.click(board or table.board, f"pelman:card:{table.id}:{label}")


def cards_shown(table):
    """The face-up cards of each board that Discord accepted, in order."""
    accepted = table.requests("callback", "edit_reply", "edit", "send", applied=True)
    texts = (each.text for each in sorted(accepted, key=applied))
    return [len(re.findall(r"\*\*[A-Z]\d+\*\*", text)) for text in texts if text]


def applied(request):
    return request.applied_at


async def answered_with_the_board(table):
    await table.deal(**BUTTONS)
    player, (first, _) = next_miss(table)
    before = len(table.requests("send", "edit"))
    answered = await tap(table, player, first).answered(PATIENCE_SECONDS)
    await table.shows([first])
    assert answered.callback in (UPDATE, DEFER)  # deferred only on a very busy machine
    assert len(table.requests("send", "edit")) == before


async def slow_answer_keeps_the_order(table):
    """The second tap is acknowledged while the first one's answer is still on its way."""
    await table.deal(**BUTTONS)
    player, labels = next_miss(table)
    slow = table.faults.hold(
        "callback", "edit_reply", channel=table.channel, where=lambda r: r.text
    )
    tap(table, player, labels[0])
    await slow.reached(PATIENCE_SECONDS)
    second = await tap(table, player, labels[1]).answered(PATIENCE_SECONDS)
    assert second.callback == DEFER
    slow.release()
    await table.shows(labels)
    assert cards_shown(table)[-2:] == [1, 2]


async def late_answer_goes_by_the_channel(table):
    await table.deal(**BUTTONS)
    player, (first, _) = next_miss(table)
    table.faults.fail("callback", code=10062, channel=table.channel, times=None)
    tap(table, player, first)
    await table.shows([first])


async def expired_token_is_not_a_lost_permission(table):
    await table.deal(**BUTTONS)
    player, labels = next_miss(table)
    tap(table, player, labels[0])
    await table.shows(labels[:1])
    expired = table.faults.fail("edit_reply", code=50027, channel=table.channel, times=None)
    player.type(table.channel, str(labels[1]))
    await table.shows(labels)
    await table.move()
    assert expired.hits == 1


async def board_deleted_after_a_tap(table):
    await table.deal(**BUTTONS)
    player, (first, _) = next_miss(table)
    tap(table, player, first)
    await table.shows([first])
    table.world.delete_message(table.board)
    await table.shows([first])


async def letter_keeps_the_picture(table):
    await table.deal()
    player, _ = next_miss(table)
    stale, [picture] = copy.copy(table.board), table.board.attachments
    player.click(table.board, "B")
    await until(lambda: table.board.component("B")["style"] == 3)
    assert table.board.attachments == [picture]
    player.click(table.board, "1")
    await table.shows(["B1"])
    player.click(stale, "C")  # its picture is no longer the board's
    await until(lambda: table.board.component("C")["style"] == 3)
    assert [each.description[:11] for each in table.board.attachments] == ["Face up: B1"]


async def test_a_tap_is_shown_whatever_happens_to_its_answer(server, bot):
    await together(
        server,
        bot,
        answered_with_the_board,
        letter_keeps_the_picture,
        slow_answer_keeps_the_order,
        late_answer_goes_by_the_channel,
        expired_token_is_not_a_lost_permission,
        board_deleted_after_a_tap,
    )


async def killed_before_a_cards_answer(table):
    await table.deal(**BUTTONS)
    player, labels = next_miss(table)
    before = copy.copy(table.board)
    answer = table.faults.hold("callback", channel=table.channel)
    tap(table, player, labels[0])
    await answer.reached(PATIENCE_SECONDS)
    await until(lambda: table.flips)
    await table.crash()
    await table.shows(labels[:1])
    again = await tap(table, player, labels[0], before).answered(PATIENCE_SECONDS)
    assert not [each for each in again.messages if each.ephemeral]
    tap(table, player, labels[1])
    await table.shows(labels)
    assert table.flips == [(label,) for label in labels]


async def killed_between_a_letter_and_a_number(table):
    await table.deal()
    player, (first, _) = next_miss(table)
    player.click(table.board, first.row)
    await until(lambda: table.board.component(first.row)["style"] == 3)
    await table.crash()
    player.click(table.board, str(first.column))
    await table.shows([first])
    assert len(table.board.attachments) == 1


async def test_a_kill_loses_no_tap_and_leaves_one_board(server, bot):
    await together(server, bot, killed_before_a_cards_answer, killed_between_a_letter_and_a_number)
