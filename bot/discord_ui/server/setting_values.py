"""The values of `/pelman-admin settings`, as an admin writes them and as they are shown."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.discord_ui.server.channels import (
    allowed_channels,
    mentions,
    own_permissions,
    read_channels,
)
from bot.discord_ui.server.roles import read_role, require_prize
from bot.game.options import with_pack_kind
from bot.game.presets import PRESETS, with_preset_values
from bot.game.refusal import Refused
from bot.settings import unwrapped
from bot.store.servers import DEFAULT_SETTINGS, ServerSettings
from bot.text.catalogue import LANGUAGES, Words
from bot.text.names import plain
from bot.text.options import read_options, spelt, write_options
from bot.text.schedules import read_daily_time, read_party_time
from bot.text.timezones import read_timezone, timezone_name

DEFAULT = "default"
AUTOMATIC = "auto"

_ALL, _NONE = "all", "none"
# Beside `DEFAULT`, these words also set a setting back.
_RESETS = {
    "language": AUTOMATIC,
    "defaults": _NONE,
    "channels": _ALL,
    "timezone": _NONE,
    "announcements": _NONE,
    "champion_role": _NONE,
    "party_time": _NONE,
    "party_role": _NONE,
}
# Fields of `ServerSettings` that are set together with another.
_COMPANIONS = {"defaults": ["default_preset"], "champion_role": ["champion_role_limit"]}
# As many as one refusal can list.
_MOST_CHANNELS = 50


def read_settings(
    written: Mapping[str, Any],
    admin: discord.Member,
    words: Words,
    picture_packs: Container[str] = (),
) -> dict[str, Any]:
    """The fields of `ServerSettings` that the command's options change."""
    changes: dict[str, Any] = {}
    for name, value in written.items():
        if isinstance(value, str):
            changes |= _read(name, value, admin, words, picture_packs)
        else:
            changes[name] = value
    return changes


def with_changes(
    settings: ServerSettings, changes: Mapping[str, Any], now: float
) -> ServerSettings:
    if "timezone" in changes:
        settings = settings.with_timezone(changes["timezone"], now)
    return replace(settings, **changes)


def write_settings(settings: ServerSettings, guild: discord.Guild) -> dict[str, str]:
    """Each setting with its value, in a form that can be typed back."""
    preset = {"preset": settings.default_preset} if settings.default_preset else {}
    channel, role = settings.announcements, settings.champion_role
    values = {
        "language": LANGUAGES[settings.language] if settings.language else AUTOMATIC,
        "theme": settings.theme,
        "defaults": write_options(preset | settings.chosen_defaults) or _NONE,
        "tidy": spelt(settings.tidy),
        "ping": spelt(settings.ping),
        "timezone": timezone_name(settings.timezone),
        "seasons": settings.seasons,
        "champion_by": settings.champion_by,
        "channels": mentions(allowed_channels(settings, guild)) or _ALL,
        "announcements": f"<#{channel}>" if channel else _NONE,
        "champion_role": f"<@&{role}>" if role else _NONE,
        "daily_time": settings.daily_time,
        "party_time": settings.party_time or _NONE,
        "party_role": f"<@&{settings.party_role}>" if settings.party_role else _NONE,
    }
    # Discord does not show a mention inside code.
    return {
        name: f"`{name}:` {value}" if value.startswith("<") else f"`{name}: {value}`"
        for name, value in values.items()
    }


def _read(
    name: str, written: str, admin: discord.Member, words: Words, picture_packs: Container[str]
) -> dict[str, Any]:
    text = _unquoted(written)
    if text.lower() in (DEFAULT, _RESETS.get(name)):
        fields = [name, *_COMPANIONS.get(name, ())]
        return {field: getattr(DEFAULT_SETTINGS, field) for field in fields}
    match name:
        case "defaults":
            return _read_defaults(text, picture_packs)
        case "channels":
            return {name: _read_game_channels(text, admin.guild)}
        case "timezone":
            return {name: read_timezone(text)}
        case "announcements":
            return {name: _read_announcements(text, admin.guild, words)}
        case "champion_role":
            role = read_role(text, admin.guild)
            return {name: role.id, "champion_role_limit": require_prize(role, admin)}
        case "party_time":
            return {name: read_party_time(text, words.language)}
        case "party_role":
            return {name: _read_party_role(text, admin)}
        case "daily_time":
            return {name: read_daily_time(text)}
    return {name: text}


def _read_party_role(text: str, admin: discord.Member) -> int:
    role = read_role(text, admin.guild)
    if role.is_default():
        raise Refused("party_role_everyone")
    if not (role.mentionable or admin.guild_permissions.mention_everyone):
        raise Refused("party_role_not_yours", role=role.mention)
    return role.id


def _unquoted(text: str) -> str:
    """Removes the quotation marks that were copied with an example."""
    return re.sub(r"^「([^「」]*)」$", r"\1", unwrapped(text).strip("`"))


def _read_defaults(text: str, picture_packs: Container[str]) -> dict[str, Any]:
    if text.lower() in PRESETS:
        text = f"preset: {text}"
    values = with_pack_kind(read_options(re.sub('["“”„«»]', " ", text)), picture_packs)
    preset = str(values.pop("preset", "")) or None
    return {"defaults": with_preset_values(preset, values), "default_preset": preset}


def _read_game_channels(text: str, guild: discord.Guild) -> tuple[int, ...]:
    channels = read_channels(text, guild)
    if len(channels) > _MOST_CHANNELS:
        raise Refused("too_many_channels", most=_MOST_CHANNELS)
    return tuple(channel.id for channel in channels)


def _read_announcements(text: str, guild: discord.Guild, words: Words) -> int:
    channel, *others = read_channels(text, guild)
    if others or not isinstance(channel, discord.TextChannel):
        raise Refused("not_a_text_channel", name=plain(text))
    granted = own_permissions(channel)
    if missing := [
        name for name in ("view_channel", "send_messages") if not getattr(granted, name)
    ]:
        names = ", ".join(words(f"permission.{name}") for name in missing)
        raise Refused("cannot_announce", channel=channel.mention, permissions=names)
    return channel.id
