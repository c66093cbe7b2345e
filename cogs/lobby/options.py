"""Changing a lobby's options: its menu of presets, and the host's private panel."""

from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.drawing_form import drawing_form
from bot.discord_ui.board.options_panel import panel_post
from bot.discord_ui.context import Context
from bot.game.layouts import Layout
from bot.game.options import Value
from bot.game.presets import PRESETS
from bot.game.refusal import Refused
from bot.tables import requests
from bot.text.option_words import SWITCHES, options_in_words
from bot.text.options import read_value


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
            lines = [words("lobby.preset_replaced", preset=words(f"preset.{name}"))]
            lines += [f"- {each}" for each in options_in_words(words, replaced)]
            table.display.delete_at_deal(context.delete_reply)
            await context.reply("\n".join(lines))

    @control("options")
    async def open_panel(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        lobby = requests.hosted(table, context.user_id)
        table.display.panel_opened()
        table.display.delete_at_deal(context.delete_reply)
        await context.reply(panel_post(context.words, table.key.id, lobby.options))

    @control("computer")
    async def seat_computers(self, context: Context, table_id: str, count: str) -> None:
        await self._set(context, table_id, "computers", int(count))

    @control("layout")
    async def switch_layout(self, context: Context, table_id: str, layout: str) -> None:
        await self._set(context, table_id, "layout", layout)

    @control("option")
    async def choose_option(self, context: Context, table_id: str, switches: str) -> None:
        """`switches` names those that the panel offers to turn off."""
        table = await table_here(self.services, context, table_id)
        options, name = requests.hosted(table, context.user_id).options, context.chosen
        if name in SWITCHES:
            await self._set(context, table_id, name, name not in switches.split())
        else:
            own = await self.services.packs.names(context.guild_id) if name == "pack" else []
            await context.update(
                panel_post(context.words, table.key.id, options, name, own_packs=own)
            )

    @control("value")
    async def choose_value(self, context: Context, table_id: str, name: str, *_: str) -> None:
        await self._set(context, table_id, name, read_value(name, context.chosen))

    async def _set(self, context: Context, table_id: str, name: str, value: Value) -> None:
        table, words = await table_here(self.services, context, table_id), context.words
        requests.hosted(table, context.user_id)
        change, refusal = {name: value}, ""
        try:
            await requests.change_lobby(table, context.user_id, lambda lobby: lobby.changed(change))
        except Refused as refused:
            refusal = words.refusal(refused)
        if not refusal and change == {"layout": Layout.CUSTOM} and table.saved.lobby.needs_drawing:
            await context.show_form(drawing_form(words, table))
            return
        # A lobby that an earlier version posted has some of these buttons, and must stay a lobby.
        source = context.interaction.message
        answer = context.update if source and source.flags.ephemeral else context.reply
        await answer(panel_post(words, table.key.id, table.options, refusal=refusal))
