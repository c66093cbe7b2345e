"""The private board of a race or a daily deal, and its standings."""

from functools import partial

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.emoji import with_usable_emoji
from bot.discord_ui.board.private_display import PrivateDisplay
from bot.discord_ui.board.taps import BoardTap
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.races.messages.entry import messages_for
from bot.races.messages.private_messages import RULES
from bot.store.database import StoreError
from bot.tables import taps
from bot.tables.requests import is_seated
from bot.tables.table import Table


class PrivateBoards(PelmanCog):
    @control("race_card")
    async def tap_card(self, context: Context, race_id: str, table_id: str, label: str) -> None:
        """A tap that changes nothing is answered with the board as it is, and not with an error."""
        races, tapped = self.services.races, context.interaction.message
        race = await races.get(context.guild_id, int(race_id))
        messages = messages_for(self.services.races, context, race)
        table = await races.table(race, int(table_id))
        if not (table and tapped and is_seated(table.saved.state, context.user_id)):
            await context.update(await messages.result())
            return
        display, step = table.display, shown_step(tapped, RULES)
        assert isinstance(display, PrivateDisplay)
        client, board = self.services.client, partial(messages.board, table.key.id)
        display.compose = lambda view: board(with_usable_emoji(view, client))
        behind = display.must_catch_up(step, table.saved.game.step)
        if behind or not await _flipped(table, context.user_id, Label.parse(label), step):
            if table.finished:
                await context.update(await messages.result())
                return
            table.redraw()
        races.note_progress(race, table)
        await table.answer(BoardTap(context))

    @control(RULES)
    async def explain(self, context: Context, *_: str) -> None:
        await context.reply(context.words("race.help"))

    @control("race_standings")
    async def show_standings(self, context: Context, race_id: str) -> None:
        race = await self.services.races.get(context.guild_id, int(race_id))
        await context.reply(await messages_for(self.services.races, context, race).standings(1))

    @control("race_page")
    async def turn_page(self, context: Context, race_id: str, page: str) -> None:
        race = await self.services.races.get(context.guild_id, int(race_id))
        await context.update(
            await messages_for(self.services.races, context, race).standings(int(page))
        )


async def _flipped(table: Table, user_id: int, label: Label, step: int) -> bool:
    """False for a tap that was repeated or late. A tap that should be tried again is refused."""
    try:
        await taps.flip_card(table, user_id, label, step)
    except Refused as refused:
        if isinstance(refused, StoreError) or refused.reason in ("busy", "restarting"):
            raise
        return False
    return True
