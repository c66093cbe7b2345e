"""The `Review` and `Standings` buttons of a result. Each answers in private."""

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.context import Context
from bot.game.refusal import Refused, UnknownMessage
from bot.races.messages.own_result import ResultMessages
from bot.races.messages.public_posts import show_missing_result


class Results(PelmanCog):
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
