"""Reads the values that an admin writes in `/pelman-admin settings`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.discord_ui.connection import clock
from bot.discord_ui.server.channels import read_channels
from bot.game.options import Options, Value
from bot.game.refusal import Refused
from bot.settings import unwrapped
from bot.store.servers import ServerSettings
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.options import read_options
from bot.text.timezones import read_timezone

AUTOMATIC = "auto"

_NONE = "none"
# As many as one refusal can list.
_MOST_CHANNELS = 50
_MOST_SUGGESTED = 10


def changed_settings(
    settings: ServerSettings, written: Mapping[str, Any], admin: discord.Member, words: Words
) -> ServerSettings:
    """Applies the options of the command. If one is refused, nothing changes."""
    changes = dict(written)
    texts = {name: _unquoted(text) for name, text in written.items() if isinstance(text, str)}
    if changes.get("language") == AUTOMATIC:
        changes["language"] = None
    if "defaults" in texts:
        changes["defaults"] = _read_defaults(texts["defaults"])
    if "channels" in texts:
        changes["channels"] = _read_game_channels(texts["channels"], admin.guild)
    if "announcements" in texts:
        changes["announcements"] = _read_announcements(texts["announcements"], admin.guild, words)
    if "champion_role" in texts:
        changes["champion_role"] = _read_role(texts["champion_role"], admin)
    if changes.pop("timezone", None) is not None:
        zone = "UTC" if texts["timezone"].lower() == _NONE else read_timezone(texts["timezone"])
        settings = settings.with_timezone(zone, clock.now())
    return replace(settings, **changes)


def _unquoted(text: str) -> str:
    """Removes the quotation marks that were copied with an example."""
    return re.sub(r"^「([^「」]*)」$", r"\1", unwrapped(text).strip("`"))


def _read_defaults(text: str) -> dict[str, Value]:
    values = {} if text.lower() == _NONE else read_options(re.sub('["“”„«»]', " ", text))
    Options().changed(values)
    return values


def _read_game_channels(text: str, guild: discord.Guild) -> tuple[int, ...]:
    channels = [] if text.lower() == "all" else read_channels(text, guild)
    if len(channels) > _MOST_CHANNELS:
        raise Refused("too_many_channels", most=_MOST_CHANNELS)
    return tuple(channel.id for channel in channels)


def _read_announcements(text: str, guild: discord.Guild, words: Words) -> int | None:
    if text.lower() == _NONE:
        return None
    try:
        channel, *others = read_channels(text, guild)
    except Refused as refused:
        if refused.reason == "unknown_channel":  # its advice to write `all` does not apply here
            raise Refused("not_a_text_channel", name=plain(text)) from None
        raise
    if others or not isinstance(channel, discord.TextChannel):
        raise Refused("not_a_text_channel", name=plain(text))
    granted = channel.permissions_for(guild.me)
    if missing := [
        name for name in ("view_channel", "send_messages") if not getattr(granted, name)
    ]:
        names = ", ".join(words(f"permission.{name}") for name in missing)
        raise Refused("cannot_announce", channel=channel.mention, permissions=names)
    return channel.id


def _read_role(text: str, admin: discord.Member) -> int | None:
    if text.lower() == _NONE:
        return None
    wanted = re.sub(r"^<@&(\d+)>$|^@", r"\1", text).casefold()
    found = [
        role
        for role in admin.guild.roles
        if wanted in (str(role.id), role.name.removeprefix("@").casefold())
    ]
    if not found:
        raise Refused("unknown_role", name=plain(text))
    if len(found) > 1:
        lines = [f"{role.mention} `{role.id}`" for role in found[:_MOST_SUGGESTED]]
        raise Refused("ambiguous_name", name=plain(text), choices="\n".join(lines))
    [role] = found
    if role.managed or role.is_default():
        raise Refused("managed_role")
    # Otherwise an admin could win a season in order to gain permissions.
    if not role.permissions <= admin.guild_permissions:
        raise Refused("powerful_role")
    return role.id
