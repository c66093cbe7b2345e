"""Changing a lobby's options: its presets, the host's private panel, and `Draw shape`."""

from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from bot.commands.cog import PelmanCog, Services, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.board.options_panel import drawing_form, panel_post
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button
from bot.game.layouts import Layout
from bot.game.options import Value
from bot.game.presets import PRESETS
from bot.game.refusal import Refused
from bot.tables import requests
from bot.text.option_words import SWITCHES, options_in_words
from bot.text.options import read_value

_TOKEN_SECONDS = 15 * 60
_FENCE = "```"


class LobbyOptions(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # A private message can be edited only through an interaction. By table and host.
        self._panels: TTLCache[tuple[str, int], Context] = TTLCache(1000, _TOKEN_SECONDS)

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
            display_of(table).delete_at_deal(context.delete_reply)
            await context.reply("\n".join(lines))
        if panel := self._panels.get((table_id, context.user_id)):
            await context.defer()
            await panel.update(panel_post(panel.words, table.key.id, table.options))

    @control("options", replies=True)
    async def open_panel(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        lobby = requests.hosted(table, context.user_id)
        display_of(table).panel_opened()
        display_of(table).delete_at_deal(context.delete_reply)
        await context.reply(panel_post(context.words, table.key.id, lobby.options))
        self._panels[table_id, context.user_id] = context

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

    @control("draw")
    async def draw(self, context: Context, table_id: str, *_: str) -> None:
        table = await table_here(self.services, context, table_id)
        lobby = requests.hosted(table, context.user_id)
        lobby.changed({"layout": "custom"})  # a conflict is refused before the host starts to draw
        await context.show_form(drawing_form(context.words, table))

    @control("drawn")
    async def drawn(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        display_of(table).panel_opened()
        display_of(table).delete_at_deal(context.delete_reply)
        text = context.fields["drawing"].replace("`", "")
        # An earlier refusal, or the panel that the form came from, is now out of date.
        source = context.interaction.message
        answer = context.update if source and source.flags.ephemeral else context.reply
        try:
            await requests.draw_layout(table, context.user_id, text)
        except Refused as refused:
            with suppress(Refused):  # the answer quotes the drawing, so it is not lost either way
                await requests.change_lobby(
                    table, context.user_id, lambda lobby: replace(lobby, draft=text)
                )
            again = button(context.words("button.redraw"), "draw", table_id)
            quoted = f"{context.words.refusal(refused)}\n{_FENCE}\n{text}\n{_FENCE}"
            await answer(Post(quoted, [again]))
        else:
            await answer(context.words("drawing.accepted"))

    async def _set(self, context: Context, table_id: str, name: str, value: Value) -> None:
        table, words = await table_here(self.services, context, table_id), context.words
        requests.hosted(table, context.user_id)
        change, refusal = await self.services.packs.resolved(context.guild_id, {name: value}), ""
        try:
            await requests.change_lobby(table, context.user_id, lambda lobby: lobby.changed(change))
        except Refused as refused:
            refusal = words.refusal(refused)
        if not refusal and change == {"layout": Layout.CUSTOM} and table.saved.lobby.needs_drawing:
            await context.show_form(drawing_form(words, table))
            return
        await context.update(panel_post(words, table.key.id, table.options, refusal=refusal))
