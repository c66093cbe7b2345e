"""`/pelman-admin settings`."""

import re
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.discord_ui.cog import ADMINS, PelmanCog
from bot.discord_ui.context import responding
from bot.game.options import Options, Value
from bot.game.refusal import Refused
from bot.render.themes import Theme
from bot.store.servers import ServerSettings
from bot.text.catalogue import LANGUAGES, Words
from bot.text.names import plain
from bot.text.options import read_options, write_options

_AUTOMATIC = "auto"
# As many as one refusal can list.
_MOST_CHANNELS = 50


class SettingsCommand(PelmanCog):
    group = ADMINS

    @app_commands.command()
    @app_commands.choices(
        language=[
            Choice(name=name, value=code)
            for code, name in {_AUTOMATIC: _AUTOMATIC, **LANGUAGES}.items()
        ],
        theme=[Choice(name=theme.value, value=theme.value) for theme in Theme],
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        language: str | None = None,
        theme: str | None = None,
        defaults: str | None = None,
        channels: str | None = None,
        tidy: bool | None = None,
        ping: bool | None = None,
    ) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            changes = context.options
            if language == _AUTOMATIC:
                changes["language"] = None
            if defaults is not None:
                changes["defaults"] = _read_defaults(defaults)
            if channels is not None:
                changes["channels"] = _read_channels(channels, interaction.guild)
            servers = self.services.servers
            settings = replace(await servers.get(context.guild_id), **changes)
            if changes:
                await servers.save(context.guild_id, settings)
            await context.reply(_describe(context.words, settings, saved=bool(changes)))


def _read_defaults(text: str) -> dict[str, Value]:
    values = {} if text.strip().lower() == "none" else read_options(text)
    Options().changed(values)
    return values


def _read_channels(text: str, guild: discord.Guild | None) -> tuple[int, ...]:
    if text.strip().lower() == "all":
        return ()
    known = {
        spelling: channel.id
        for channel in (guild.channels if guild else ())
        if not isinstance(channel, discord.CategoryChannel)
        for spelling in (channel.name.lower(), f"#{channel.name.lower()}", channel.mention)
    }
    named = re.findall(r"<#\d+>|[^\s,;<]+", text.lower()) or [text]
    if unknown := next((name for name in named if name not in known), None):
        raise Refused("unknown_channel", channel=plain(unknown))
    if len(named) > _MOST_CHANNELS:
        raise Refused("too_many_channels", most=_MOST_CHANNELS)
    return tuple(dict.fromkeys(known[name] for name in named))


def _describe(words: Words, settings: ServerSettings, *, saved: bool) -> str:
    on_off = {True: words("settings.on"), False: words("settings.off")}
    shown = {
        "language": LANGUAGES[settings.language] if settings.language else words("settings.auto"),
        "theme": words(f"theme.{settings.theme}"),
        "defaults": write_options(settings.defaults) or words("settings.classic"),
        "channels": " ".join(f"<#{each}>" for each in settings.channels) or words("settings.all"),
        "tidy": on_off[settings.tidy],
        "ping": on_off[settings.ping],
    }
    lines = [
        f"`{name}` {value}\n-# {words(f'command.settings.{name}')}" for name, value in shown.items()
    ]
    return "\n".join([words("settings.saved" if saved else "settings.title"), *lines])
