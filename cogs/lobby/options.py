"""Changing a lobby's options: presets, the layout switch and the host's private panel."""

from collections.abc import Sequence

import discord

from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.drawing_form import drawing_form
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, menu
from bot.game.layouts import Layout
from bot.game.options import RANGES, Options, Value
from bot.game.packs import pack_named
from bot.game.presets import PRESETS
from bot.game.refusal import Refused
from bot.tables import requests
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHOICES
from bot.text.options import choices, quote_options, read_value, spelt
from bot.text.packs import pack_description

# The most used first. A table cannot move to a thread once it is open.
_OFFERED = (
    "pack", "pairs", "layout", "computers", "level", "rounds", "matching", "mode", "jokers",
    "decks", "one_flip", "ties", "turn_seconds", "reveal_seconds", "board",
)  # fmt: skip

_SWITCHES = ("jokers", "one_flip")


# A menu cannot hold every value. `/pelman start` also takes the ones between these.
_STEPS = {
    "pairs": range(4, 41, 2),
    "turn_seconds": (10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600),
    "reveal_seconds": (2, 3, 4, 6, 8, 10, 15, 20, 30, 60),
}


class LobbyOptions(PelmanCog):
    @control("preset")
    async def choose_preset(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        if (name := context.chosen) not in PRESETS:
            raise Refused("stale")
        before = await requests.change_lobby(
            table, context.user_id, lambda lobby: lobby.with_preset(name)
        )
        if replaced := before.replaced_by(name):
            words = context.words
            table.display.panel_opened()
            await context.reply(
                words(
                    "lobby.preset_replaced",
                    preset=words(f"preset.{name}"),
                    options=quote_options(replaced),
                )
            )

    @control("layout")
    async def switch_layout(self, context: Context, table_id: str, layout: str) -> None:
        table = await table_here(self.services, context, table_id)
        await requests.change_lobby(
            table, context.user_id, lambda lobby: lobby.changed({"layout": layout})
        )

    @control("options")
    async def open_panel(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        lobby = requests.hosted(table, context.user_id)
        table.display.panel_opened()
        await context.reply(_panel(context.words, table_id, lobby.options))

    @control("option")
    async def choose_option(self, context: Context, table_id: str, switches: str) -> None:
        """`switches` names those that the panel offers to turn off."""
        lobby = requests.hosted(await table_here(self.services, context, table_id), context.user_id)
        name = context.chosen
        if name in _SWITCHES:
            await self._set(context, table_id, name, name not in switches.split())
        else:
            own = await self.services.packs.names(context.guild_id) if name == "pack" else []
            await context.update(_panel(context.words, table_id, lobby.options, name, more=own))

    @control("value")
    async def choose_value(self, context: Context, table_id: str, name: str, *_: str) -> None:
        await self._set(context, table_id, name, read_value(name, context.chosen))

    async def _set(self, context: Context, table_id: str, name: str, value: Value) -> None:
        table = await table_here(self.services, context, table_id)
        requests.hosted(table, context.user_id)
        change = {name: value}
        try:
            await requests.change_lobby(table, context.user_id, lambda lobby: lobby.changed(change))
        except Refused as refused:
            note = context.words.refusal(refused)
            await context.update(_panel(context.words, table_id, table.options, note=note))
            return
        if change == {"layout": Layout.CUSTOM} and table.saved.lobby.needs_drawing:
            await context.show_form(drawing_form(context.words, table))
            return
        await context.update(_panel(context.words, table_id, table.options))


def _panel(
    words: Words,
    table_id: str,
    options: Options,
    name: str = "",
    note: str = "",
    more: Sequence[str] = (),
) -> Post:
    """It offers the values of the option `name`, and `more` that only this server has."""
    values = options.values()
    changeable = [
        discord.SelectOption(
            label=_label(each, values[each]),
            value=each,
            description=words(f"command.start.{each}"),
            default=each == name,
        )
        for each in _OFFERED
        if each != "pairs" or not options.has_suits
    ]
    turned_on = " ".join(each for each in _SWITCHES if values[each])
    controls = [menu(words("options.which"), changeable, "option", table_id, turned_on)]
    if name:
        offered = [
            discord.SelectOption(label=value, description=_about(words, name, value))
            for value in [*_values(name), *map(str, more)]
        ]
        prompt = words("options.value", option=name)
        controls.append(menu(prompt, offered[:MOST_CHOICES], "value", table_id, name))
        if rest := offered[MOST_CHOICES:]:
            controls.append(menu(f"{rest[0].label} …", rest, "value", table_id, name, "more"))
    return Post(note or words("options.title"), controls)


def _label(name: str, value: Value) -> str:
    """An option with its value. A switch also shows what choosing it will change it to."""
    label = f"{name}: {spelt(value)}"
    return f"{label} → {spelt(not value)}" if name in _SWITCHES else label


def _values(name: str) -> list[str]:
    if name not in RANGES:
        return [str(value) for value in choices(name)]
    least, most = RANGES[name]
    return [str(value) for value in _STEPS.get(name, range(least, most + 1))]


def _about(words: Words, name: str, value: str) -> str | None:
    if name == "pack":
        return pack_description(words, pack_named(value)).replace("`", "")
    return words(f"{name}.{value}") if name in ("matching", "layout") else None
