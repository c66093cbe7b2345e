"""Deleting a member's data as they or an admin would, and looking for what is left."""

from tests.club import text_of
from tests.standings.history import ask, press
from tests.standings.records import dump


async def forget(club, member):
    return text_of(await press(member, await ask(club, member, "pelman forget"), "Delete"))


async def remove(club, player):
    offer = await ask(club, club.mod, "pelman-admin remove", player=player)
    return text_of(await press(club.mod, offer, "Delete"))


async def is_stored(club, member):
    stored = str(await dump(club.env.bot.services.db))
    return str(member.id) in stored or f"'{member.name}'" in stored
