"""Shared steps for tests of the server's settings, months and seasons."""

from datetime import UTC, datetime

import discord

from tests.club import control, text_of
from tests.standings.history import ask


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
    mods = backend.get_role(club.guild.id, club.guild.roles["Mods"].id)
    powers = mods.permissions | discord.Permissions(manage_roles=True).value
    backend.edit_role(club.guild.id, mods.id, {"position": 30, "permissions": powers})
    backend.edit_role(club.guild.id, own.id, {"position": 10, "permissions": granted.value})
    return role


async def close_season(club):
    """A moderator asks and confirms. Returns the last message that they get."""
    result = await confirm(club, await ask(club, club.mod, "pelman-admin season"))
    return [result.response, *result.followups][-1]


async def confirm(club, question):
    return await club.mod.click(question, custom_id=control(question, "close_season"))


async def remove_member(club, member, *, banned=False):
    if banned:
        club.env.backend.apply_ban(club.guild.id, member.id, None)
    else:
        club.guild.remove_member(member)
    await club.env.settle()
