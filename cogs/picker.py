"""The private picker behind `Flip`: a row, and then a place. It knows labels and nothing more."""

from math import ceil

from discord import ButtonStyle

from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.tables import requests
from bot.tables.table import Table
from cogs.asking import Ask
from cogs.base import PelmanCog, control
from cogs.finding import seated_view, table_here
from cogs.posts import Post, button

# Discord's limits for buttons on one message.
_ACROSS = _LINES = 5


class Picker(PelmanCog):
    @control("flip")
    async def open(self, ask: Ask, table_id: str) -> None:
        await ask.tell(_picker(ask, await table_here(self.services, ask, table_id)))

    @control("row")
    async def choose_row(self, ask: Ask, table_id: str, row: str) -> None:
        await ask.update(_picker(ask, await table_here(self.services, ask, table_id), row))

    @control("place")
    async def choose_place(self, ask: Ask, table_id: str, place: str, flips: str) -> None:
        table, label = await table_here(self.services, ask, table_id), Label.parse(place)
        try:
            await requests.flip(table, ask.user_id, (label,), after_flips=int(flips))
            note = ask.words("flip.done", labels=label)
        except Refused as refused:
            note = ask.words.refusal(refused)
        if table.finished:
            await ask.update(ask.words("picker.over"))
        else:
            await ask.update(_picker(ask, table, label.row, note))


def _picker(ask: Ask, table: Table, row: str = "", note: str = "") -> Post:
    """Gaps stay as disabled buttons, so that no button ever moves under a thumb."""
    view, seat = seated_view(table, ask.user_id)
    words, table_id = ask.words, table.place.id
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
