"""Which roles may be a champion's prize, so that nobody gains power by winning a season."""

import re

import discord

from bot.discord_ui.context import Context
from bot.game.refusal import Refused
from bot.store.servers import ServerSettings
from bot.text.names import plain

_MOST_SUGGESTED = 10

_MODERATOR_POWERS = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)


def read_role(text: str, guild: discord.Guild) -> discord.Role:
    """The role with this mention, id or name."""
    wanted = re.sub(r"^<@&(\d+)>$|^@", r"\1", text).casefold()
    found = [
        role
        for role in guild.roles
        if wanted in (str(role.id), role.name.removeprefix("@").casefold())
    ]
    if not found:
        raise Refused("unknown_role", name=plain(text))
    if len(found) > 1:
        lines = [f"{role.mention} `{role.id}`" for role in found[:_MOST_SUGGESTED]]
        raise Refused("ambiguous_name", name=plain(text), choices="\n".join(lines))
    return found[0]


def admin_of(context: Context) -> discord.Member:
    """Refuses unless the caller has Manage Server, and their server's roles are known."""
    context.require_admin()
    admin = context.interaction.user
    if not isinstance(admin, discord.Member) or admin.guild.unavailable:
        raise Refused("server_unavailable")
    return admin


def require_prize(role: discord.Role, admin: discord.Member) -> int | None:
    """Refuses unless `admin` could give this role by hand, and it has no powers that can be seen.

    Discord checks only the bot's position when the bot gives a role. Returns `role_limit`.
    """
    if role.managed or role.is_default():
        raise Refused("managed_role")
    if _has_powers(role):
        raise Refused("moderator_role")
    limit = role_limit(admin)
    if limit and role >= admin.top_role:
        raise Refused("role_not_below_yours")
    if not role.permissions <= admin.guild_permissions:
        raise Refused("powerful_role")
    return limit


def role_limit(admin: discord.Member) -> int | None:
    """The id of the role that an admin's prize must stay below, or None for the server's owner."""
    if admin.id == admin.guild.owner_id:
        return None
    if not admin.guild_permissions.manage_roles:
        raise Refused("may_not_manage_roles")
    if admin.top_role.is_default():
        raise Refused("role_not_below_yours")
    return admin.top_role.id


def is_unsafe_prize(guild: discord.Guild, settings: ServerSettings) -> bool:
    """Whether the champion's role has gained powers, or been moved up, since it was chosen."""
    role = guild.get_role(settings.champion_role or 0)
    if role is None:
        return False
    if settings.champion_role_limit:
        limit = guild.get_role(settings.champion_role_limit)
        if limit is None or role >= limit:
            return True
    return _has_powers(role)


def is_staff(role: discord.Role) -> bool:
    """Whether it has moderators' powers in the whole server that not everyone has."""
    everyone = role.guild.default_role
    return bool((role.permissions & ~everyone.permissions & _MODERATOR_POWERS).value)


def _has_powers(role: discord.Role) -> bool:
    """The same, in the whole server or in any one channel that the bot can view."""
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        powers = allowed & _MODERATOR_POWERS
        if powers.value and not powers <= channel.permissions_for(role.guild.default_role):
            return True
    return is_staff(role)
