"""A server's channels: reading their names, where a game may start, and where to greet."""

import re
from collections.abc import Iterator, Sequence

import discord
from discord.abc import GuildChannel

from bot.discord_ui.connection.hidden_channels import has_hidden_channels, is_hidden
from bot.discord_ui.server.roles import is_staff
from bot.game.refusal import Refused
from bot.store.servers import ServerSettings
from bot.text.names import plain

_MOST_SUGGESTED = 10


def own_permissions(channel: GuildChannel) -> discord.Permissions:
    """What the bot may do in a channel."""
    if is_hidden(channel):
        return discord.Permissions.none()
    return channel.permissions_for(channel.guild.me)


def greeting_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """A channel in which the bot and ordinary members can write, and if possible all members."""
    channels = [
        channel
        for channel in filter(None, [guild.system_channel, *guild.text_channels])
        if own_permissions(channel).send_messages
        and not channel.is_news()
        and channel != guild.rules_channel
    ]
    ordinary = [role for role in guild.roles if not (role.managed or is_staff(role))]
    writable = (
        channel
        for roles in ([guild.default_role], ordinary)
        for channel in channels
        if any(channel.permissions_for(role).send_messages for role in roles)
    )
    return next(writable, None)


def allowed_channels(settings: ServerSettings, guild: discord.Guild | None) -> list[int]:
    """The `channels` setting without those that were deleted. An empty list allows all."""
    if guild is None or guild.unavailable:
        return list(settings.channels)
    return [each for each in settings.channels if guild.get_channel(each)]


def require_game_channel(settings: ServerSettings, interaction: discord.Interaction) -> None:
    """Refuses unless the channel, its parent or its category is one where games may start."""
    allowed, channel = allowed_channels(settings, interaction.guild), interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    here = {
        interaction.channel_id,
        getattr(channel, "parent_id", None),
        getattr(parent, "category_id", None),
    }
    if allowed and here.isdisjoint(allowed):
        raise Refused("wrong_channel", channels=mentions(allowed))


def require_solo_channel(settings: ServerSettings, interaction: discord.Interaction) -> None:
    """The daily deal and practice also work in `announcements`, where their buttons are posted."""
    if interaction.channel_id != settings.announcements:
        require_game_channel(settings, interaction)


def mentions(channel_ids: Sequence[int]) -> str:
    return " ".join(f"<#{each}>" for each in channel_ids)


def read_channels(text: str, guild: discord.Guild) -> list[GuildChannel]:
    """The channels and categories in a list of mentions, ids and names."""
    found = list(_read(re.findall(r"<#\d+>|[,;]|[^\s,;<]+", text), guild))
    if not found:
        raise Refused("unknown_channel", channel=plain(text))
    return list(dict.fromkeys(found))


def _read(words: list[str], guild: discord.Guild) -> Iterator[GuildChannel]:
    """A name may have spaces, so the longest run of words that names a channel is taken."""
    spellings: dict[str, list[GuildChannel]] = {}
    for channel in guild.channels:
        name = _compared(channel.name)
        by_name = [] if is_hidden(channel) else [name, f"#{name}"]
        for spelling in {*by_name, channel.mention, str(channel.id)}:
            spellings.setdefault(spelling, []).append(channel)
    longest = max((len(spelling.split()) for spelling in spellings), default=1)
    while words:
        runs = (words[:size] for size in range(longest, 0, -1))
        run = next((run for run in runs if _compared(" ".join(run)) in spellings), None)
        if run:
            yield _choose(" ".join(run), spellings[_compared(" ".join(run))])
        elif words[0] not in ",;":
            is_name = not words[0].strip("<#>").isdecimal()
            hidden = is_name and has_hidden_channels(guild)
            raise Refused(
                "hidden_channel" if hidden else "unknown_channel", channel=plain(words[0])
            )
        words = words[len(run) if run else 1 :]


def _compared(name: str) -> str:
    return " ".join(re.findall(r"[,;]|[^\s,;]+", name.casefold()))


def _choose(name: str, channels: Sequence[GuildChannel]) -> GuildChannel:
    """Prefers a text channel or a forum to a voice channel or a category of the same name."""
    best = [c for c in channels if isinstance(c, discord.TextChannel | discord.ForumChannel)]
    first, *others = best or channels
    if others:
        lines = [f"{each.mention} `{each.id}`" for each in (first, *others)[:_MOST_SUGGESTED]]
        raise Refused("ambiguous_name", name=plain(name), choices="\n".join(lines))
    return first
