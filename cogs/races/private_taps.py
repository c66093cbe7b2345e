"""Taps on a private board, and the `Review` and `Standings` buttons of its result."""

from functools import partial

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.board.components import shown_step
from bot.discord_ui.board.private_display import private_display_of
from bot.discord_ui.board.tap_answers import BoardTap
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.game.refusal import Refused, UnknownMessage
from bot.live.locks import Locks
from bot.races.messages.leaders import Leaders
from bot.races.messages.own_result import ResultMessages
from bot.races.messages.private_board import RULES, show_through
from bot.races.messages.public_posts import show_missing_result
from bot.races.rules.racing import RaceKind
from bot.tables import taps
from bot.tables.requests import is_seated
from bot.tables.table import Table


class PrivateBoards(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._order = Locks()  # keeps each member's taps in the order in which they came
        self._leaders = Leaders(services.db)

    @control("race_card")
    async def tap_card(self, context: Context, race_id: str, table_id: str, label: str) -> None:
        races, tapped, tap = self.services.races, context.interaction.message, BoardTap(context)
        async with self._order[context.user_id]:
            race = await races.get(context.guild_id, int(race_id))
            messages = ResultMessages(races, race, context.user_id, context.words)
            table = await races.table(race, int(table_id)) or await self._finishing(int(table_id))
            if table and tapped and is_seated(table.saved.state, context.user_id):
                show_through(table, messages)
                if not table.finished:
                    step = shown_step(tapped, RULES)
                    with races.uptime.watching():
                        await taps.flip(table, context.user_id, Label.parse(label), step)
                    self._note_move(table, messages, tap)
            else:
                table = None
        if table:
            await private_display_of(table).answer(tap, table)
        else:
            await context.update(await messages.result())

    @control(RULES, replies=True)
    async def explain(self, context: Context, *arguments: str) -> None:
        is_practice = RaceKind.PRACTICE in arguments
        await context.reply(context.words("practice.help" if is_practice else "race.help"))

    @control("review", replies=True)
    async def review(self, context: Context, race_id: str) -> None:
        try:
            post = await (await self._messages(context, race_id)).review(1)
        except UnknownMessage:  # an old practice. The result's other button still works
            raise Refused("nothing_to_review") from None
        await context.reply(post)

    @control("review_page")
    async def turn_review_page(self, context: Context, race_id: str, page: str) -> None:
        await context.update(await (await self._messages(context, race_id)).review(int(page)))

    @control("race_standings", replies=True)
    async def show_standings(self, context: Context, race_id: str) -> None:
        messages = await self._messages(context, race_id)
        await show_missing_result(self.services.db, self.services.styles, context, messages.race)
        await context.reply(await messages.standings(1))

    @control("race_page")
    async def turn_page(self, context: Context, race_id: str, page: str) -> None:
        await context.update(await (await self._messages(context, race_id)).standings(int(page)))

    async def _messages(self, context: Context, race_id: str) -> ResultMessages:
        race = await self.services.races.get(context.guild_id, int(race_id))
        return ResultMessages(self.services.races, race, context.user_id, context.words)

    def _note_move(self, table: Table, messages: ResultMessages, tap: BoardTap) -> None:
        races, race, game = messages.races, messages.race, table.saved.game
        races.note_progress(race, table)
        if game.lying:
            return
        races.finished[race.kind] += 1
        if race.kind is not RaceKind.PRACTICE:
            show_again = partial(_show_result, messages, tap)
            self.services.tasks.start(self._leaders.note_finish(race, messages.user_id, show_again))

    async def _finishing(self, table_id: int) -> Table | None:
        """A board that is showing its last pair, and will show its result by itself."""
        table = await self.services.registry.get(table_id)
        return table if table and table.finished and not table.board.ended else None


async def _show_result(messages: ResultMessages, tap: BoardTap) -> None:
    await tap.context.update(await messages.result())
