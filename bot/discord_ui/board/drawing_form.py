"""The form in which a host draws a custom layout."""

from math import ceil, sqrt

import discord
from discord import ui

from bot.discord_ui.message import form
from bot.game.drawing import MOST_COLUMNS, MOST_ROWS
from bot.tables.table import Table
from bot.text.catalogue import Words

# Several times the largest drawing, and small enough to be quoted back in one message.
_LONGEST = 1200


def drawing_form(words: Words, table: Table) -> ui.Modal:
    cards = table.options.cards
    field = ui.Label[ui.Modal](
        text=words("drawing.label", count=cards),
        description=words("drawing.help", rows=MOST_ROWS, columns=MOST_COLUMNS),
        component=ui.TextInput(
            custom_id="drawing",
            style=discord.TextStyle.paragraph,
            default=table.saved.lobby.draft or table.options.drawing or _block(cards),
            max_length=_LONGEST,
        ),
    )
    return form(words("drawing.title"), [field], "drawn", table.key.id)


def _block(cards: int) -> str:
    """A drawing with the right number of cards, for the host to start from."""
    across = ceil(sqrt(cards * 1.4))
    return "\n".join("#" * min(across, left) for left in range(cards, 0, -across))
