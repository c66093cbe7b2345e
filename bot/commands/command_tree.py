"""Gathers the cogs' commands under `/pelman` and `/pelman-admin`, in every language.

A command's description is the catalogue entry `command.<name>`. An option's is
`command.<name>.<option>`.
"""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import locale_str

from bot.commands.cog import ADMINS, PLAYERS, PelmanCog
from bot.text.catalogue import ENGLISH, Words, language_of


async def group_commands(tree: app_commands.CommandTree[Any], cogs: Iterable[PelmanCog]) -> None:
    english = Words()
    groups = {
        name: app_commands.Group(
            name=name,
            description=english(f"command.{name}"),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            guild_only=True,
        )
        for name in (PLAYERS, ADMINS)
    }
    groups[ADMINS].default_permissions = discord.Permissions(manage_guild=True)
    for cog in cogs:
        for command in cog.get_app_commands():
            assert isinstance(command, app_commands.Command)
            key = f"command.{command.name}"
            command.description = english(key)
            # discord.py offers the translator only what is marked as a `locale_str`.
            options = {p.name: locale_str(english(f"{key}.{p.name}")) for p in command.parameters}
            app_commands.describe(**options)(command)
            tree.remove_command(command.name)
            groups[cog.group].add_command(command)
    for group in groups.values():
        tree.add_command(group)
    await tree.set_translator(_Descriptions())


class _Descriptions(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        words = Words(language_of(locale.value))
        if words.language == ENGLISH:
            return None
        subject: Any = context.data
        if context.location in (Location.command_description, Location.group_description):
            return words(f"command.{subject.name}")
        if context.location is Location.parameter_description:
            return words(f"command.{subject.command.name}.{subject.name}")
        return None
