"""What a tap on a board's buttons asks of its table.

Each function returns whether the board should answer the tap. The mover's tap that is not played is
explained on the board, because a message would move it. `Refused` is raised for someone who has no
seat, and for a move that could not be saved.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.game.seats import seat_of
from bot.live.timers import now_at_latest
from bot.store.database import StoreError
from bot.tables.requests import require_seat
from bot.tables.table import Table
from bot.tables.verdict import CardTap, Failure, Verdict, judge


async def choose_row(
    table: Table, user_id: int, row: str, first_column: int, *, board_moved: bool
) -> bool:
    """An empty `row` takes the choice back. A player may choose a row before their turn."""
    board, key = table.board, Label(row, 0)
    with _noting_refusal(table, user_id, key):
        async with table.lock() as saved:
            seat = require_seat(saved.game, user_id)
            await saved.choose_row(seat, "" if board_moved else row, first_column)
    if seat != saved.game.mover:
        return False
    table.note_mover_is_active()
    failure, now = board.failures.get(seat), now_at_latest()
    if failure and failure.is_over(key, now):
        del board.failures[seat]
    elif failure and not (failure.too_early or board_moved):
        # A letter is no pause, and the explanation stays.
        failure.last_tap_at = now
        table.redraw()
        return True
    board.explain(Refused("board_moved") if board_moved else None)
    return True


async def flip(
    table: Table, user_id: int, card: Label | int, step: int, *, board_moved: bool = False
) -> bool:
    """`card` may be a column of the row that the player chose. The tapped message shows `step`."""
    with _noting_refusal(table, user_id, card):
        async with table.lock() as saved:
            seat = require_seat(saved.game, user_id)
            label = _label(table, seat, card)
            await _play(table, CardTap(seat, label, now_at_latest(), step, board_moved))
            return seat in (saved.game.mover, saved.game.news.seat)


def _label(table: Table, seat: int, card: Label | int) -> Label:
    chosen = table.saved.chosen_rows.get(seat)
    return card if isinstance(card, Label) else Label(chosen.row if chosen else "", card)


async def _play(table: Table, tap: CardTap) -> None:
    board, game = table.board, table.saved.game
    failure = board.failures.get(tap.seat)
    verdict = judge(tap, game, board.steps, failure)
    if verdict is Verdict.PLAYED:
        board.failures.pop(tap.seat, None)
        await _turn_card(table, tap)
    elif verdict is Verdict.AFTER_FAILURE and failure:  # the board still explains the failure
        failure.last_tap_at = tap.at
    elif verdict is not Verdict.REPEAT:
        too_early = verdict is not Verdict.BOARD_MOVED
        board.failures[tap.seat] = Failure(tap.label, tap.at, too_early=too_early)
        if tap.seat == game.mover:
            board.explain(Refused("too_early" if too_early else "board_moved"))


async def _turn_card(table: Table, tap: CardTap) -> None:
    if not tap.label.row:  # choosing one puts this right, so later taps are played
        table.board.explain(Refused("row_first"))
        return
    try:
        await table.flip(tap.seat, (tap.label,))
    except StoreError:
        raise
    except Refused as refused:
        if refused.reason != "already_open":  # which is what the player wanted
            table.board.failures[tap.seat] = Failure(tap.label, tap.at)
            table.board.explain(Refused(refused.reason, **refused.details))


@contextmanager
def _noting_refusal(table: Table, user_id: int, card: Label | int) -> Iterator[None]:
    """A refusal that leaves the block is explained at once, in a message."""
    try:
        yield
    except Refused:
        if table.view and (seat := seat_of(table.view.seats, user_id)) is not None:
            now = time.monotonic()
            table.board.failures[seat] = Failure(_label(table, seat, card), now, now)
        raise
