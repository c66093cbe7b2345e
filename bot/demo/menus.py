"""What a select menu lists: its own options, or the server's channels, roles or members."""

from collections.abc import Mapping
from typing import NamedTuple

import discord
from discord import ComponentType
from simcord import ChannelHandle, MemberActor, RoleHandle

from bot.demo.server import Server

_Listed = ChannelHandle | RoleHandle | MemberActor


class Entry(NamedTuple):
    value: str
    label: str
    chosen: bool
    choice: object  # the same as `value`, as SimCord takes it
    description: str | None = None
    emoji: discord.PartialEmoji | None = None


def entries(menu: discord.SelectMenu, server: Server) -> list[Entry]:
    if menu.type is ComponentType.select:
        return [
            Entry(each.value, each.label, each.default, each.value, each.description, each.emoji)
            for each in menu.options
        ]
    chosen = {default.id for default in menu.default_values}
    return [
        Entry(str(listed.id), label, listed.id in chosen, listed)
        for label, listed in _listed(menu, server).items()
    ]


def choices_after(tapped: str, menu: discord.SelectMenu, server: Server) -> list[object]:
    """What is chosen after a tap on an entry. A second tap takes it out, if the menu allows."""
    listed = entries(menu, server)
    others = [e for e in listed if e.chosen and e.value != tapped and menu.max_values > 1]
    may_go = len(others) >= menu.min_values
    this = [e for e in listed if e.value == tapped and not (e.chosen and may_go)]
    return [entry.choice for entry in others + this]


def _listed(menu: discord.SelectMenu, server: Server) -> Mapping[str, _Listed]:
    if menu.type is ComponentType.channel_select:
        threads = not menu.channel_types or discord.ChannelType.public_thread in menu.channel_types
        return {f"#{each.name}": each for each in server.channels if threads or not each.is_thread}
    if menu.type is ComponentType.role_select:
        return {f"@{name}": role for name, role in server.guild.roles.items() if name[0] != "@"}
    return {f"@{member.name}": member for member in server.members}
