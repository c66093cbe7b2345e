"""Answering the show's rebus. An answer is judged and then dropped: nobody else sees it."""

import discord
from discord import app_commands, ui

from bot.game.answers import LONGEST_GUESS
from bot.game.refusal import Refused
from bot.tables import requests
from cogs.asking import Ask, answering
from cogs.base import PelmanCog, control
from cogs.finding import seated_view, table_here
from cogs.posts import form


class Solving(PelmanCog):
    @app_commands.command()
    async def solve(
        self, interaction: discord.Interaction, answer: app_commands.Range[str, 1, LONGEST_GUESS]
    ) -> None:
        async with answering(interaction) as ask:
            await self._judge(ask, answer)

    @control("solve")
    async def open_form(self, ask: Ask, table_id: str) -> None:
        view, seat = seated_view(await table_here(self.services, ask, table_id), ask.user_id)
        if seat != view.mover:
            raise Refused("not_your_turn")
        if not view.may_solve:
            raise Refused("pair_first")
        field = ui.Label[ui.Modal](
            text=ask.words("solve.label"),
            component=ui.TextInput(custom_id="answer", max_length=LONGEST_GUESS),
        )
        await ask.show_form(form(ask.words("solve.title"), [field], "answer", table_id, view.turn))

    @control("answer")
    async def answer(self, ask: Ask, table_id: str, turn: str) -> None:
        await self._judge(ask, ask.fields["answer"], table_id, int(turn))

    @control("pass")
    async def give_up(self, ask: Ask, table_id: str, turn: str) -> None:
        table = await table_here(self.services, ask, table_id)
        await requests.solve(table, ask.user_id, "", turn=int(turn))

    async def _judge(
        self, ask: Ask, answer: str, table_id: str | None = None, turn: int | None = None
    ) -> None:
        table = await table_here(self.services, ask, table_id)
        right = await requests.solve(table, ask.user_id, answer, turn=turn)
        await ask.tell(ask.words("solve.right" if right else "solve.wrong"), brief=True)
