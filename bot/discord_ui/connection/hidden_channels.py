"""Knows which channels the bot cannot view. Discord gives those a false name and false overwrites.

It marks them with a flag that discord.py does not keep, so the flag is read from the gateway's
events before discord.py parses them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

_FLAG = 1 << 17

_hidden: dict[int, set[int]] = {}  # channels' ids, by their server's


def watch_hidden_channels(client: discord.Client) -> None:
    parsers = client._connection.parsers
    for event in ("GUILD_CREATE", "GUILD_DELETE"):
        parsers[event] = partial(_read_server, parsers[event])
    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE", "CHANNEL_DELETE"):
        parsers[event] = partial(_read_channel, parsers[event], event != "CHANNEL_DELETE")


def is_hidden(channel: discord.abc.GuildChannel) -> bool:
    return channel.id in _hidden.get(channel.guild.id, ())


def has_hidden_channels(guild: discord.Guild) -> bool:
    return bool(_hidden.get(guild.id))


def _read_server(parse: Callable[[Any], None], server: Any) -> None:
    _hidden.pop(int(server["id"]), None)
    if found := {int(each["id"]) for each in server.get("channels", ()) if _is_flagged(each)}:
        _hidden[int(server["id"])] = found
    parse(server)


def _read_channel(parse: Callable[[Any], None], exists: bool, channel: Any) -> None:
    guild_id, channel_id = int(channel.get("guild_id", 0)), int(channel["id"])
    if exists and _is_flagged(channel):
        _hidden.setdefault(guild_id, set()).add(channel_id)
    elif guild_id in _hidden:
        _hidden[guild_id].discard(channel_id)
    parse(channel)


def _is_flagged(channel: Any) -> bool:
    return bool(channel.get("flags", 0) & _FLAG)
