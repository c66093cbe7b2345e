"""The permissions that the bot uses, and which of them it lacks in a channel."""

import discord

from bot.text.catalogue import Words

USED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,  # without it, boards are text
    create_public_threads=True,  # `thread: true`
    read_message_history=True,  # finding a board that was posted just before a crash
    manage_messages=True,  # tidying typed moves away
)


def why_blocked(
    words: Words, interaction: discord.Interaction, *, in_new_thread: bool = False
) -> str:
    """Why a table cannot be shown where `interaction` came from, or nothing if it can."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        return words("permission.not_in_server")
    granted, channel = interaction.app_permissions, interaction.channel
    needed = ["view_channel", "send_messages"]
    if in_new_thread:
        needed = ["view_channel", "create_public_threads", "send_messages_in_threads"]
    elif isinstance(channel, discord.Thread):
        needed = ["view_channel", "send_messages_in_threads"]
        if _locked(channel, granted):
            return words("permission.locked")
    missing = [words(f"permission.{name}") for name in needed if not getattr(granted, name)]
    return words("permission.missing", permissions=", ".join(missing)) if missing else ""


def in_channel(client: discord.Client, guild_id: int, channel_id: int) -> discord.Permissions:
    """What the bot may do in a channel. If that is not known yet, everything is assumed.

    In a thread, `send_messages` stands for Send Messages in Threads. A locked one allows nothing.
    """
    guild = client.get_guild(guild_id)  # `get_channel` would search every server
    if guild is None:  # the bot was removed: no table wakes before its shard has listed its servers
        return discord.Permissions.none()
    channel = guild.get_channel_or_thread(channel_id)
    if not (guild.me and channel):
        return USED
    if not isinstance(channel, discord.Thread):
        return channel.permissions_for(guild.me)
    if channel.parent is None:
        return USED
    granted = channel.permissions_for(guild.me)
    granted.send_messages = granted.send_messages_in_threads
    return discord.Permissions.none() if _locked(channel, granted) else granted


def _locked(thread: discord.Thread, granted: discord.Permissions) -> bool:
    return thread.locked and not granted.manage_threads
