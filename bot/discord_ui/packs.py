"""What Discord contributes to packs: a server's emoji, and suggestions for `pack:`."""

from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.game.cards import Emoji
from bot.game.server_packs import normal_name
from bot.text.limits import MOST_CHOICES


def usable_emoji(client: discord.Client, guild_id: int) -> list[Emoji]:
    """Leaves out emoji that are kept for other roles, or that the server lost with its boosts."""
    guild = client.get_guild(guild_id)
    emoji = guild.emojis if guild else ()
    return [Emoji(each.id, each.name, each.animated) for each in emoji if each.is_usable()]


def suggestions(names: Iterable[str], typed: str) -> list[Choice[str]]:
    """The names that contain what was typed, and first those that start with it."""
    part = normal_name(typed)
    found = sorted((name for name in names if part in name), key=lambda n: not n.startswith(part))
    return [Choice(name=str(name), value=str(name)) for name in found[:MOST_CHOICES]]
