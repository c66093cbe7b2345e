"""Refreshes a player's stored name whenever they use the bot."""

import time
from contextlib import suppress

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services
from bot.game.seats import Person
from bot.store import members
from bot.store.database import Database, StoreError
from bot.text.names import readable_name

# A player moves every few seconds, and an unchanged name need not be looked up each time.
_MOST_CHECKED = 5000
_CHECKED_SECONDS = 15 * 60


class Names(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._checked: TTLCache[tuple[int, int], tuple[str, str]] = TTLCache(
            _MOST_CHECKED, _CHECKED_SECONDS, lambda: time.monotonic()
        )

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._refresh(interaction.user)

    @commands.Cog.listener()
    async def on_player_message(self, message: discord.Message) -> None:
        await self._refresh(message.author)

    async def _refresh(self, user: discord.User | discord.Member) -> None:
        if isinstance(user, discord.Member):
            key, names = (user.guild.id, user.id), (user.display_name, user.name)
            if self._checked.get(key) != names:
                self._checked[key] = names
                await refresh_name(self.services.db, user)


async def refresh_name(db: Database, user: discord.User | discord.Member) -> None:
    """Someone who has left the server keeps the name that they had in it."""
    if isinstance(user, discord.Member):
        person = Person(user.id, readable_name(user.display_name, user.name), user.name)
        with suppress(StoreError):  # the old name is used until the next refresh
            await members.refresh(db, user.guild.id, person)
