"""What a tap on a board's buttons asks of its table. Each raises `Refused` or takes effect.

`shown_step` is the step that the tapped message showed. It may be behind the game.
"""

from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.tables.requests import require_seat
from bot.tables.saved_state import SavedState
from bot.tables.table import Table


async def choose_row(table: Table, user_id: int, row: str) -> None:
    """An empty `row` takes the choice back."""
    async with table.queue() as saved:
        await saved.choose_row(_require_mover(saved, user_id), row)
        table.redraw()


async def flip_in_row(table: Table, user_id: int, column: int, shown_step: int) -> None:
    """Flips a card in the row that this player last chose."""
    async with table.queue() as saved:
        seat = _require_mover(saved, user_id)
        chosen = saved.chosen_rows.get(seat)
        if not (chosen and chosen.row):
            raise Refused("row_first")
        await _flip(table, seat, Label(chosen.row, column), shown_step)


async def flip_card(table: Table, user_id: int, label: Label, shown_step: int) -> None:
    async with table.queue() as saved:
        await _flip(table, _require_mover(saved, user_id), label, shown_step)


async def _flip(table: Table, seat: int, label: Label, shown_step: int) -> None:
    table.saved.recent.check(label, shown_step)
    await table.flip(seat, (label,))


def _require_mover(saved: SavedState, user_id: int) -> int:
    game = saved.game
    seat = require_seat(game, user_id)
    if game.mover is None:
        raise Refused("game_over" if game.ending else "between_rounds")
    if game.mover != seat:
        raise Refused("not_your_turn")
    return seat
