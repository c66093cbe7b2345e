"""`Draw shape`, with which a host draws a custom layout."""

from contextlib import suppress
from dataclasses import replace

from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.drawing_form import drawing_form
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button
from bot.game.refusal import Refused
from bot.tables import requests

_FENCE = "```"


class CustomLayout(PelmanCog):
    @control("draw")
    async def draw(self, context: Context, table_id: str, *_: str) -> None:
        table = await table_here(self.services, context, table_id)
        lobby = requests.hosted(table, context.user_id)
        lobby.changed({"layout": "custom"})  # a conflict is refused before the host starts to draw
        await context.show_form(drawing_form(context.words, table))

    @control("drawn")
    async def drawn(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        table.display.panel_opened()
        table.display.delete_at_deal(context.delete_reply)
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
