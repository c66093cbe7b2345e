"""Keeps the champion's role with the latest champions."""

import logging

import discord
from discord import ButtonStyle

from bot.discord_ui.message import Post, button
from bot.discord_ui.permissions import USED
from bot.discord_ui.server.roles import is_unsafe_prize
from bot.standings.store import role_holders
from bot.standings.store.role_holders import Holder
from bot.store.database import Database
from bot.store.servers import ServerSettings
from bot.text.catalogue import Words

log = logging.getLogger(__name__)


def why_not_given(words: Words, guild: discord.Guild, role_id: int) -> str:
    """Why the bot cannot give this role, or an empty string if it can."""
    role = guild.get_role(role_id)
    if role is None:
        return words("role.deleted")
    if not guild.me.guild_permissions.manage_roles:
        return needs_permission(words, guild)
    return "" if role < guild.me.top_role else words("role.too_high")


def needs_permission(words: Words, guild: discord.Guild) -> str:
    wanted = USED | discord.Permissions(manage_roles=True)
    link = discord.utils.oauth_url(guild.me.id, permissions=wanted, guild=guild)
    return words("role.needs_permission", link=f"<{link}>")


def hidden_powers_question(words: Words, role_id: int, settings: ServerSettings) -> Post:
    """Asked in place of taking a role, where it may have powers in a channel that is hidden."""
    earlier = settings.champion_role or 0
    return Post(
        words("role.hidden_channels", role=f"<@&{role_id}>"),
        [
            button(words("role.button.new"), "new_role", earlier, style=ButtonStyle.primary),
            button(words("role.button.use"), "use_role", role_id, style=ButtonStyle.danger),
        ],
    )


async def move_role(db: Database, guild: discord.Guild, settings: ServerSettings) -> None:
    """Gives the role to the latest champions, and takes it from others whom the bot gave it to.

    A role that has gained powers since it was chosen is given to nobody.
    """
    role_id = settings.champion_role
    if is_unsafe_prize(guild, settings):
        log.warning("The champion's role in server %d has become too powerful to give.", guild.id)
        role_id = None
    champions = await role_holders.latest_champions(db, guild.id)
    wanted = {Holder(user_id, role_id) for user_id in champions} if role_id else set()
    holders = await role_holders.holders(db, guild.id)
    for holder in holders - wanted:
        try:
            member = await guild.fetch_member(holder.user_id)
            await member.remove_roles(discord.Object(holder.role_id))
        except discord.NotFound:
            pass  # the member or the role is gone
        except discord.Forbidden:
            log.warning("The champion's role cannot be taken back in server %d.", guild.id)
            # The row is kept for the next attempt, unless its user asked to be forgotten.
            await role_holders.remove_if_forgotten(db, guild.id, holder)
            continue
        await role_holders.remove(db, guild.id, holder)
    for holder in wanted:
        # Saved first, so that a crash cannot leave the role with someone who is not in the table.
        await role_holders.add(db, guild.id, holder)
        try:
            member = await guild.fetch_member(holder.user_id)
            await member.add_roles(discord.Object(holder.role_id))
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("The champion's role cannot be given in server %d: %s", guild.id, error)
            if holder not in holders:
                await role_holders.remove(db, guild.id, holder)
            if isinstance(error, discord.Forbidden):  # the other champions would be refused too
                return
