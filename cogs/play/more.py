"""`More` on a board: the full scores, how to move, the rules, leaving and stopping."""

from discord import ButtonStyle

from bot.commands import latecomers
from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button
from bot.tables import requests
from bot.text.how_to_move import next_steps
from bot.text.scores import all_scores
from bot.text.table_text import progress


class More(PelmanCog):
    @control("more", replies=True)
    async def open(self, context: Context, table_id: str, _step: str) -> None:
        await context.reply(await self._menu(context, table_id))

    @control("leave_game")
    async def ask_to_leave(self, context: Context, table_id: str) -> None:
        table, words = await table_here(self.services, context, table_id), context.words
        requests.require_seat(table.saved.game, context.user_id)
        alone = sum(seat.human for seat in table.saved.game.seats) == 1
        # `Stay` lies where the button that was just pressed lay, in case of a double tap.
        controls = [
            button(words("more.button.leave"), "left_game", table_id, style=ButtonStyle.danger),
            button(words("more.button.stay"), "stay", table_id, row=1),
        ]
        await context.update(
            Post(words("more.leave.ask_alone" if alone else "more.leave.ask"), controls)
        )

    @control("stay")
    async def stay(self, context: Context, table_id: str) -> None:
        await context.update(await self._menu(context, table_id))

    @control("left_game")
    async def leave(self, context: Context, table_id: str) -> None:
        await requests.leave(await table_here(self.services, context, table_id), context.user_id)
        await context.update(context.words("seat.left"))

    @control("ask_stop")
    async def ask_to_stop(self, context: Context, table_id: str) -> None:
        words = context.words
        controls = [
            button(words("race.end.not"), "stay", table_id),
            button(words("button.stop"), "stop", table_id, style=ButtonStyle.danger, row=1),
        ]
        await context.update(Post(words("more.stop.ask"), controls))

    @control("stop")
    async def stop(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        stopped = await requests.stop(table, context.person, moderator=context.moderator)
        await context.update(context.words("seat.game_stopped" if stopped else "seat.voted"))

    async def _menu(self, context: Context, table_id: str) -> Post:
        table, words = await table_here(self.services, context, table_id), context.words
        view = table.saved.game.view()
        seated = requests.is_seated(table.saved.game, context.user_id)
        lines = [*all_scores(words, view), f"-# {progress(words, view)}"]
        controls = [button(words("button.rules"), "rules", table_id)]
        if table.saved.kind.hosted and (seated or context.moderator):
            votes = seated and sum(seat.human and seat.present for seat in view.seats) > 1
            stop = words("button.vote_stop" if votes else "button.stop")
            controls.append(button(stop, "stop" if seated else "ask_stop", table_id))
        if seated:
            typing = self.services.client.intents.message_content
            lines += [f"-# {step}" for step in next_steps(words, view, typing=typing)]
            leave = words("button.leave_game")
            controls.append(button(leave, "leave_game", table_id, style=ButtonStyle.danger, row=1))
        return Post("\n".join(lines), [*controls, *latecomers.controls(context, table)])
