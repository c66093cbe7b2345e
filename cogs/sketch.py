"""The form in which a host draws a custom layout."""

from math import ceil, sqrt

import discord
from discord import ui

from bot.game.drawing import MOST_COLUMNS, MOST_ROWS
from bot.game.refusal import Refused
from bot.tables import requests
from bot.tables.table import Table
from bot.text.catalogue import Words
from cogs.asking import Ask
from cogs.base import PelmanCog, control
from cogs.finding import table_here
from cogs.posts import Post, button, form

# Several times the largest drawing, and small enough to be quoted back in one message.
_LONGEST = 1200
_FENCE = "```"


def drawing_form(words: Words, table: Table, draft: str = "") -> ui.Modal:
    cards = table.options.cards
    field = ui.Label[ui.Modal](
        text=words("drawing.label", count=cards),
        description=words("drawing.help", rows=MOST_ROWS, columns=MOST_COLUMNS),
        component=ui.TextInput(
            custom_id="drawing",
            style=discord.TextStyle.paragraph,
            default=draft or table.options.drawing or _block(cards),
            max_length=_LONGEST,
        ),
    )
    return form(words("drawing.title"), [field], "drawn", table.place.id)


class Sketch(PelmanCog):
    @control("draw")
    async def draw(self, ask: Ask, table_id: str, source: str = "") -> None:
        table = await table_here(self.services, ask, table_id)
        requests.hosted(table, ask.user_id)
        # A refused drawing is kept in the message that refused it, and so outlives a restart.
        message = ask.interaction.message
        draft = message.content.split(_FENCE)[-2].strip("\n") if source and message else ""
        await ask.show_form(drawing_form(ask.words, table, draft))

    @control("drawn")
    async def drawn(self, ask: Ask, table_id: str) -> None:
        table = await table_here(self.services, ask, table_id)
        self.services.boards.stages[table.place.id].message.under_panels = True
        text = ask.fields["drawing"].replace("`", "")
        # An earlier refusal, or the panel that the form came from, is now out of date.
        source = ask.interaction.message
        answer = ask.update if source and source.flags.ephemeral else ask.tell
        try:
            await requests.draw_layout(table, ask.user_id, text)
        except Refused as refused:
            again = button(ask.words("button.redraw"), "draw", table_id, "draft")
            quoted = f"{ask.words.refusal(refused)}\n{_FENCE}\n{text}\n{_FENCE}"
            await answer(Post(quoted, [again]))
        else:
            await answer(ask.words("drawing.accepted"))


def _block(cards: int) -> str:
    """The right number of cards to start from."""
    across = ceil(sqrt(cards * 1.4))
    return "\n".join("#" * min(across, left) for left in range(cards, 0, -across))
