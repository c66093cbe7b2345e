"""Answering the show's rebus. An answer is judged and then dropped: nobody else sees it."""

import discord
from discord import app_commands, ui

from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import form
from bot.game.answers import LONGEST_GUESS
from bot.game.refusal import Refused
from bot.tables import requests


class SolveRebus(PelmanCog):
    @app_commands.command()
    async def solve(
        self, interaction: discord.Interaction, answer: app_commands.Range[str, 1, LONGEST_GUESS]
    ) -> None:
        async with responding(interaction) as context:
            await self._judge(context, answer)

    @control("solve")
    async def open_form(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        game = table.saved.game
        if requests.require_seat(game, context.user_id) != game.mover:
            raise Refused("not_your_turn")
        if not game.may_solve:
            raise Refused("pair_first")
        table.note_mover_is_active()  # a form may be lost if its message is replaced
        field = ui.Label[ui.Modal](
            text=context.words("solve.label"),
            component=ui.TextInput(custom_id="answer", max_length=LONGEST_GUESS),
        )
        await context.show_form(
            form(context.words("solve.title"), [field], "answer", table_id, game.turn)
        )

    @control("answer", replies=True)
    async def answer(self, context: Context, table_id: str, turn: str) -> None:
        await self._judge(context, context.fields["answer"], table_id, int(turn))

    @control("pass")
    async def give_up(self, context: Context, table_id: str, turn: str) -> None:
        table = await table_here(self.services, context, table_id)
        try:
            await requests.solve(table, context.user_id, "", turn=int(turn))
        except Refused as refused:
            if refused.reason != "stale":  # a double tap needs no word
                raise

    async def _judge(
        self, context: Context, answer: str, table_id: str | None = None, turn: int | None = None
    ) -> None:
        table = await table_here(self.services, context, table_id)
        right = await requests.solve(table, context.user_id, answer, turn=turn)
        await context.reply(context.words("solve.right" if right else "solve.wrong"), brief=True)
