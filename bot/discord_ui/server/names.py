"""Keeps the stored names of a server's players up to date."""

from contextlib import suppress

import discord

from bot.game.seats import Person
from bot.store import members
from bot.store.database import Database, StoreError
from bot.text.names import readable_name


async def refresh_name(db: Database, user: discord.User | discord.Member) -> None:
    """Someone who has left the server keeps the name that they had in it."""
    if isinstance(user, discord.Member):
        person = Person(user.id, readable_name(user.display_name, user.name), user.name)
        with suppress(StoreError):  # the old name is used until the next refresh
            await members.refresh(db, user.guild.id, person)
