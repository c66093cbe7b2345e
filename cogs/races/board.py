"""The private board of a race or a daily deal, and its standings."""

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.taps import BoardTap, TapOrder
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.races.messages.entry import messages_for, show_through
from bot.races.messages.private_messages import RULES
from bot.tables import taps
from bot.tables.requests import is_seated
from bot.tables.table import Table


class PrivateBoards(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._order = TapOrder()

    @control("race_card")
    async def tap_card(self, context: Context, race_id: str, table_id: str, label: str) -> None:
        races, tapped = self.services.races, context.interaction.message
        async with self._order.of(context):
            race = await races.get(context.guild_id, int(race_id))
            messages = messages_for(races, context, race)
            table = await races.table(race, int(table_id)) or await self._finishing(int(table_id))
            if table and tapped and is_seated(table.saved.state, context.user_id):
                show_through(table, messages, context)
                if not table.finished:
                    step = shown_step(tapped, RULES)
                    await taps.flip_card(table, context.user_id, Label.parse(label), step)
                    races.note_progress(race, table)
            else:
                table = None
        if table:
            await table.answer(BoardTap(context))
        else:
            await context.update(await messages.result())

    async def _finishing(self, table_id: int) -> Table | None:
        """A board that is showing its last pair, and will show its result by itself."""
        table = await self.services.registry.get(table_id)
        return table if table and table.finished and not table.board.ended else None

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
