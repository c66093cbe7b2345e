"""`More` on a board: the full scores, how to move, the rules, leaving and stopping."""

from discord import ButtonStyle

from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button
from bot.tables import requests
from bot.text.board import progress
from bot.text.how_to_move import next_steps
from bot.text.scores import all_scores


class More(PelmanCog):
    @control("more")
    async def open(self, context: Context, table_id: str, _step: str) -> None:
        table, words = await table_here(self.services, context, table_id), context.words
        game = table.saved.game
        view = game.view()
        lines = [progress(words, view), *all_scores(words, view)]
        controls = [button(words("button.rules"), "rules", table_id)]
        if seated := requests.is_seated(game, context.user_id):
            typing = self.services.client.intents.message_content
            lines += [f"-# {step}" for step in next_steps(words, view, typing=typing)]
            leave = words("button.leave_game")
            controls.append(button(leave, "leave_game", table_id, style=ButtonStyle.danger))
        if table.saved.kind.hosted and (seated or context.moderator):
            votes = seated and sum(seat.human and seat.present for seat in view.seats) > 1
            stop = words("button.vote_stop" if votes else "button.stop")
            controls.append(button(stop, "stop", table_id, style=ButtonStyle.danger))
        await context.reply(Post("\n".join(lines), controls))

    @control("leave_game")
    async def leave(self, context: Context, table_id: str) -> None:
        await requests.leave(await table_here(self.services, context, table_id), context.user_id)
        await context.update(context.words("seat.left"))

    @control("stop")
    async def stop(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        stopped = await requests.stop(table, context.user_id, moderator=context.moderator)
        await context.update(context.words("seat.game_stopped" if stopped else "seat.voted"))
