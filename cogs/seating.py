"""Taking and leaving seats, dealing, and stopping."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.tables import requests
from bot.text.names import plain
from cogs.asking import Ask, answering
from cogs.base import PelmanCog, control
from cogs.finding import table_here


class Seating(PelmanCog):
    @app_commands.command()
    async def join(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            await requests.join(await table_here(self.services, ask), ask.person)
            await ask.tell(ask.words("seat.joined"), brief=True)

    @app_commands.command()
    async def leave(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            await requests.leave(await table_here(self.services, ask), ask.user_id)
            await ask.tell(ask.words("seat.left"))

    @app_commands.command()
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with answering(interaction) as ask:
            table = await table_here(self.services, ask)
            await requests.kick(table, ask.user_id, player.id, moderator=ask.moderator)
            key = "seat.kicked_in_play" if table.view else "seat.kicked"
            await ask.tell(ask.words(key, player=plain(player.display_name)))

    @app_commands.command()
    async def stop(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as ask:
            table = await table_here(self.services, ask)
            stopped = await requests.stop(table, ask.user_id, moderator=ask.moderator)
            if stopped:
                await ask.tell(ask.words("seat.game_stopped" if table.view else "seat.stopped"))
            else:
                await ask.tell(ask.words("seat.voted"))

    @control("join")
    async def press_join(self, ask: Ask, table_id: str) -> None:
        await requests.join(await table_here(self.services, ask, table_id), ask.person)

    @control("leave")
    async def press_leave(self, ask: Ask, table_id: str) -> None:
        # Pressed just as the host deals, it must not forfeit a game.
        table = await table_here(self.services, ask, table_id)
        await requests.leave(table, ask.user_id, lobby_only=True)

    @control("computer")
    async def seat_computers(self, ask: Ask, table_id: str, count: str) -> None:
        table = await table_here(self.services, ask, table_id)
        await requests.set_options(
            table, ask.user_id, lambda now: replace(now, computers=int(count))
        )

    @control("deal")
    async def deal(self, ask: Ask, table_id: str) -> None:
        table = await table_here(self.services, ask, table_id)
        message = self.services.boards.stages[table.place.id].message
        await requests.deal(table, ask.user_id)
        # The game must not start out of sight, above the private panels that set it up.
        message.wanted_at_bottom |= message.under_panels
