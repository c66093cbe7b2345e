"""Helpers for tests of the server's settings, months and seasons."""

from datetime import UTC, datetime

import discord

from tests.club import text_of


async def settings(club, member=None, **options):
    member = member or club.mod
    return text_of(await member.slash(club.channel, "pelman-admin settings", **options))


async def offline_until(club, moment):
    """Stops the bot, and starts it again at a time in UTC such as `2031-04-30 23:00`."""
    target = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    await club.restart(downtime=(target - club.env.now()).total_seconds())


def holders(club, role):
    members = club.env.backend.guilds[club.guild.id].members
    return {club.members[id].name for id, member in members.items() if role.id in member.role_ids}


def prize_role(club, *, above_bot=False, may_manage=True):
    """Makes a role called Champion, and sets the rank and permission of the bot's own role."""
    backend, role = club.env.backend, club.guild.create_role("Champion")
    own = club.env.bot.get_guild(club.guild.id).me.top_role
    granted = discord.Permissions(own.permissions.value)
    granted.manage_roles = may_manage
    backend.edit_role(club.guild.id, role.id, {"position": 20 if above_bot else 5})
    backend.edit_role(club.guild.id, own.id, {"position": 10, "permissions": granted.value})
    return role
