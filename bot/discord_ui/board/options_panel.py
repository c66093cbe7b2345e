"""The private message in which a host changes a lobby's options, and the form for a shape."""

from collections.abc import Sequence
from math import ceil, sqrt

import discord
from discord import SelectOption, ui

from bot.discord_ui.message import Control, Post, button, form, menu
from bot.game.drawing import MOST_COLUMNS, MOST_ROWS
from bot.game.layouts import Layout
from bot.game.options import RANGES, Board, Mode, Options
from bot.tables.table import Table
from bot.text.catalogue import Words
from bot.text.figures import small
from bot.text.limits import MOST_CHOICES
from bot.text.option_words import SWITCHES, option_name, value_name
from bot.text.options import choices, spelt
from bot.text.rules import chosen_rules, computers_line

# The most used first. A table cannot move to a thread once it is open.
_OFFERED = (
    "pack", "pairs", "layout", "computers", "level", "rounds", "matching", "mode", "jokers",
    "decks", "one_flip", "ties", "turn_seconds", "reveal_seconds", "board",
)  # fmt: skip

# A menu cannot hold every value. `/pelman start` also takes the ones between these.
_STEPS = {
    "pairs": range(4, 41, 2),
    "turn_seconds": (10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600),
    "reveal_seconds": (2, 3, 4, 6, 8, 10, 15, 20, 30, 60),
}

# Several times the largest drawing, and small enough to be quoted back in one message.
_LONGEST_DRAWING = 1200


def panel_post(
    words: Words,
    table_id: int,
    options: Options,
    name: str = "",
    *,
    own_packs: Sequence[str] = (),
    refusal: str = "",
) -> Post:
    """With `name` it offers that option's values, in place of the buttons."""
    lines = [*chosen_rules(words, options, brief=True), *computers_line(words, options)]
    controls = [_options_menu(words, table_id, options, name)]
    if name:
        controls += _value_menus(words, table_id, options, name, own_packs)
    else:
        controls += _buttons(words, table_id, options)
    return Post(refusal or "\n".join(map(small, lines)), controls)


def _options_menu(words: Words, table_id: int, options: Options, chosen: str) -> Control:
    """A switch is offered as its other value. The menu's id names the switches that are on."""
    values = options.values()
    entries = [
        SelectOption(
            label=value_name(words, name, not values[name]),
            value=name,
            description=words("options.now", value=value_name(words, name, values[name])),
        )
        if name in SWITCHES
        else SelectOption(
            label=option_name(words, name),
            value=name,
            description=value_name(words, name, values[name]),
            default=name == chosen,
        )
        for name in _OFFERED
        if name != "pairs" or not options.has_suits
    ]
    turned_on = " ".join(name for name in SWITCHES if values[name])
    return menu(words("options.which"), entries, "option", table_id, turned_on)


def _value_menus(
    words: Words, table_id: int, options: Options, name: str, own_packs: Sequence[str]
) -> list[Control]:
    entries = [
        SelectOption(label=value_name(words, name, value), value=value)
        for value in map(spelt, [*_values(name), *own_packs])
    ]
    now = words("options.now", value=value_name(words, name, options.values()[name]))
    menus = [menu(now, entries[:MOST_CHOICES], "value", table_id, name)]
    if rest := entries[MOST_CHOICES:]:
        menus.append(menu(f"{rest[0].label} …", rest, "value", table_id, name, "more"))
    return menus


def _values(name: str) -> Sequence[int | str]:
    if name not in RANGES:
        return choices(name)
    least, most = RANGES[name]
    return _STEPS.get(name, range(least, most + 1))


def _buttons(words: Words, table_id: int, options: Options) -> list[Control]:
    # The id holds the new number of computers, so a double click adds or removes only one.
    more, fewer = options.computers + 1, options.computers - 1
    buttons = [button(words("button.add_computer"), "computer", table_id, more, row=1)]
    if options.computers:
        buttons.append(button(words("button.remove_computer"), "computer", table_id, fewer, row=1))
    if options.board is Board.BUTTONS:  # it has one layout
        return buttons
    other = Layout.GRID if options.layout is Layout.COMPACT else Layout.COMPACT
    buttons.append(button(words(f"button.{other}"), "layout", table_id, other, row=2))
    if options.mode is not Mode.SHOW:
        buttons.append(button(words("button.draw"), "draw", table_id, row=2))
    return buttons


def drawing_form(words: Words, table: Table) -> ui.Modal:
    cards = table.options.cards
    field = ui.Label[ui.Modal](
        text=words("drawing.label", count=cards),
        description=words("drawing.help", rows=MOST_ROWS, columns=MOST_COLUMNS),
        component=ui.TextInput(
            custom_id="drawing",
            style=discord.TextStyle.paragraph,
            default=table.saved.lobby.draft or table.options.drawing or _block(cards),
            max_length=_LONGEST_DRAWING,
        ),
    )
    return form(words("drawing.title"), [field], "drawn", table.key.id)


def _block(cards: int) -> str:
    """A drawing with the right number of cards, for the host to start from."""
    across = ceil(sqrt(cards * 1.4))
    return "\n".join("#" * min(across, left) for left in range(cards, 0, -across))
