"""The private picker behind `Flip`: a row, and then a place. It knows labels and nothing more."""

from math import ceil

from discord import ButtonStyle

from bot.discord_ui.cog import PelmanCog, control
from bot.discord_ui.context import Context
from bot.discord_ui.lookup import seated_view, table_here
from bot.discord_ui.message import Post, button
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.tables import requests
from bot.tables.table import Table

# Discord's limits for buttons on one message.
_ACROSS = _LINES = 5


class Keys(PelmanCog):
    @control("flip")
    async def open(self, context: Context, table_id: str) -> None:
        await context.reply(_picker(context, await table_here(self.services, context, table_id)))

    @control("row")
    async def choose_row(self, context: Context, table_id: str, row: str) -> None:
        await context.update(
            _picker(context, await table_here(self.services, context, table_id), row)
        )

    @control("place")
    async def choose_place(self, context: Context, table_id: str, place: str, flips: str) -> None:
        table, label = await table_here(self.services, context, table_id), Label.parse(place)
        try:
            await requests.flip(table, context.user_id, (label,), after_flips=int(flips))
            note = context.words("flip.done", labels=label)
        except Refused as refused:
            note = context.words.refusal(refused)
        if table.finished:
            await context.update(context.words("picker.over"))
        else:
            await context.update(_picker(context, table, label.row, note))


def _picker(context: Context, table: Table, row: str = "", note: str = "") -> Post:
    """Gaps stay as disabled buttons, so that no button ever moves under a thumb."""
    view, seat = seated_view(table, context.user_id)
    words, table_id = context.words, table.key.id
    rows = list(dict.fromkeys(label.row for label in view.spread.index))
    places = [label for label in view.spread.index if label.row == row]
    # The picker cannot redraw itself, so it offers the cards that are about to be back too.
    down = set(view.face_down if view.mover is not None else view.spread.index)
    if view.open_card and view.mover != seat:
        down.add(view.open_card.label)

    row_lines = ceil(len(rows) / _ACROSS)
    both_fit = row_lines + ceil(len(places) / _ACROSS) <= _LINES
    controls = [
        button(
            letter,
            "row",
            table_id,
            letter,
            style=ButtonStyle.success if letter == row else ButtonStyle.primary,
            row=index // _ACROSS,
        )
        for index, letter in enumerate(rows if both_fit else [])
    ]
    controls += [
        # The player's count of flips in the id makes the second half of a double click stale.
        button(
            str(label),
            "place",
            table_id,
            label,
            view.seats[seat].flips,
            disabled=label not in down,
            row=row_lines * both_fit + index // _ACROSS,
        )
        for index, label in enumerate(places)
    ]
    if not both_fit:
        controls.append(
            button(words("button.rows"), "row", table_id, "", style=ButtonStyle.primary)
        )
    prompt = words("picker.place" if places else "picker.row")
    return Post(f"{note} {prompt}".strip(), controls)
