"""What a tap on a board's buttons asks of its table.

Each function returns whether the board should answer the tap. A seated player's tap that is
repeated, early or late gets no other answer, because a message would move the board. `Refused` is
raised for someone who has no seat, and for a move that could not be saved.

`shown_step` is the step that the tapped message showed. It may be behind the game.
"""

from collections.abc import Callable

from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.game.seats import seat_of
from bot.game.view import Event
from bot.live.timers import is_due
from bot.store.database import StoreError
from bot.tables.failed_taps import REACTION_SECONDS
from bot.tables.requests import is_seated, require_seat
from bot.tables.saved_state import SavedState
from bot.tables.table import Table


async def choose_row(table: Table, user_id: int, row: str, first_column: int = 1) -> bool:
    """An empty `row` takes the choice back. A player may choose a row before their turn."""
    try:
        async with table.lock() as saved:
            seat = require_seat(saved.game, user_id)
            await saved.choose_row(seat, row, first_column)
    except Refused:
        if is_seated(table.saved.state, user_id):
            table.failed_taps.note(user_id, row, answered=True)
        raise
    table.failed_taps.holds_back(user_id, row, table.board.accepted)  # it may be the same key again
    if is_mover := seat == saved.game.mover:
        table.board.problem = None
        table.redraw()
    return is_mover


async def flip_in_row(table: Table, user_id: int, column: int, shown_step: int) -> bool:
    """Flips a card in the row that this player last chose."""

    def label_for(saved: SavedState, seat: int) -> Label:
        chosen = saved.chosen_rows.get(seat)
        return Label(chosen.row if chosen else "", column)

    return await _flip(table, user_id, label_for, shown_step)


async def flip_card(table: Table, user_id: int, label: Label, shown_step: int) -> bool:
    # The card may lie where `Deal` was, and a double tap on that must not turn it.
    new_deal = table.key.channel_id and table.saved.game.news.event is Event.DEALT
    if new_deal and _just_shown(table):
        require_seat(table.saved.game, user_id)
        return False
    return await _flip(table, user_id, lambda *_: label, shown_step)


async def _flip(
    table: Table, user_id: int, label_for: Callable[[SavedState, int], Label], shown_step: int
) -> bool:
    saved = table.saved
    try:
        async with table.lock():
            seat = require_seat(saved.game, user_id)
            label = label_for(saved, seat)
            if not (shown_step < saved.dealt_at_step or _is_repeat(table, seat, label, shown_step)):
                await _play(table, user_id, seat, label)
            return saved.game.mover == seat or saved.game.news.seat == seat
    except Refused:
        if (index := seat_of(saved.game.seats, user_id)) is not None:
            table.failed_taps.note(user_id, label_for(saved, index), answered=True)
        raise


async def _play(table: Table, user_id: int, seat: int, label: Label) -> None:
    failed_taps = table.failed_taps
    if failed_taps.holds_back(user_id, label, table.board.accepted):
        return
    if table.saved.game.mover != seat:
        failed_taps.note(user_id, label, answered=True)
        return
    try:
        if not label.row:
            raise Refused("row_first")
        await table.flip(seat, (label,))
    except StoreError:
        raise
    except Refused as refused:
        if refused.reason != "already_open":  # which is what the player wanted
            # A tap with no row is put right by choosing one, so it holds back nothing.
            if label.row:
                failed_taps.note(user_id, label, answered=False)
            table.board.problem = Refused(refused.reason, **refused.details)
            table.redraw()


def _is_repeat(table: Table, seat: int, label: Label, shown_step: int) -> bool:
    """Whether this player has just turned this card, and cannot have meant to turn it again."""
    game = table.saved.game
    if not (game.news.event.turns_a_card and game.news.seat == seat):
        return False
    same = game.deal.spread.spots[game.turned[-1]].label == label
    taken = game.news.event is Event.MATCHED
    return same and (taken or shown_step < game.step or _just_shown(table))


def _just_shown(table: Table) -> bool:
    board = table.board
    is_current = board.shown_step == table.saved.game.step
    return is_current and not is_due(board.shown_at + REACTION_SECONDS)
