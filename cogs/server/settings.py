"""`/pelman-admin settings`."""

from collections.abc import Iterator
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.cog import ADMINS, PelmanCog
from bot.discord_ui.connection import clock
from bot.discord_ui.context import responding
from bot.discord_ui.server.channels import allowed_channels, mentions
from bot.discord_ui.server.jobs import run_due_jobs
from bot.discord_ui.server.setting_values import AUTOMATIC, changed_settings
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.render.themes import Theme
from bot.standings.messages.champion_role import why_not_given
from bot.standings.store import seasons
from bot.store import jobs
from bot.store.servers import ServerSettings
from bot.text.catalogue import LANGUAGES, Words
from bot.text.limits import MOST_CHARACTERS, MOST_CHOICES
from bot.text.options import write_options
from bot.text.timezones import search_timezones, timezone_name


class SettingsCommand(PelmanCog):
    group = ADMINS

    @app_commands.command()
    @app_commands.choices(
        language=[
            Choice(name=name, value=code)
            for code, name in {AUTOMATIC: AUTOMATIC, **LANGUAGES}.items()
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
        timezone: str | None = None,
        announcements: str | None = None,
        seasons: Literal["manual", "monthly"] | None = None,
        champion_by: Literal["points", "rating", "tournaments"] | None = None,
        champion_role: str | None = None,
    ) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            admin, words, written = interaction.user, context.words, context.options
            if not isinstance(admin, discord.Member) or admin.guild.unavailable:
                raise Refused("server_unavailable")
            before = await self.services.servers.get(context.guild_id)
            after = changed_settings(before, written, admin, words)
            if "defaults" in written:
                options = Options().changed(after.defaults)
                await self.services.packs.fit(context.guild_id, options)
            if written:
                await self._save(context.guild_id, after, move_role="champion_role" in written)
            await context.reply(_describe(words, after, admin.guild, saved=bool(written)))
            context.warning = "\n".join(_warnings(words, before, after, admin.guild))

    @settings.autocomplete("timezone")
    async def suggest_timezones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        names = search_timezones(typed)[:MOST_CHOICES]
        return [Choice(name=timezone_name(name), value=name) for name in names]

    async def _save(self, guild_id: int, settings: ServerSettings, *, move_role: bool) -> None:
        db, now = self.services.db, clock.now()
        # A month that has already ended must close under the old settings.
        await seasons.catch_up(db, guild_id, now)
        await self.services.servers.save(guild_id, settings)
        async with db.transaction() as tx:
            await seasons.close_if_due(tx, guild_id, now)
            if move_role:
                await jobs.schedule(tx, guild_id, seasons.MOVE_ROLE)
        run_due_jobs(self.services.client)


def _describe(words: Words, settings: ServerSettings, guild: discord.Guild, *, saved: bool) -> str:
    on_off = {True: words("settings.on"), False: words("settings.off")}
    channel, role = settings.announcements, settings.champion_role
    shown = {
        "language": LANGUAGES[settings.language] if settings.language else words("settings.auto"),
        "theme": words(f"theme.{settings.theme}"),
        "defaults": write_options(settings.defaults) or words("settings.classic"),
        "channels": mentions(allowed_channels(settings, guild)) or words("settings.all"),
        "tidy": on_off[settings.tidy],
        "ping": on_off[settings.ping],
        "timezone": timezone_name(settings.timezone).replace("_", "\\_"),
        "announcements": f"<#{channel}>" if channel else words("settings.none"),
        "seasons": settings.seasons,
        "champion_by": settings.champion_by,
        "champion_role": f"<@&{role}>" if role else words("settings.none"),
    }
    title = words("settings.saved" if saved else "settings.title")
    lines = {name: f"`{name}` {value}" for name, value in shown.items()}
    explained = [f"{line}\n-# {words(f'command.settings.{name}')}" for name, line in lines.items()]
    text = "\n".join([title, *explained])
    # A long list of channels leaves no room for the explanations.
    return text if len(text) <= MOST_CHARACTERS else "\n".join([title, *lines.values()])


def _warnings(
    words: Words, before: ServerSettings, after: ServerSettings, guild: discord.Guild
) -> Iterator[str]:
    """What the admin may not expect: defaults that were replaced, and settings that cannot work."""
    if before.defaults and before.defaults != after.defaults:
        yield words("settings.defaults_replaced", old=f"`{write_options(before.defaults)}`")
    if after.channels and not allowed_channels(after, guild):
        yield words("settings.channels_deleted")
    if after.announcements:
        channel = guild.get_channel(after.announcements)
        if not (channel and channel.permissions_for(guild.me).send_messages):
            yield words("settings.announcements_blocked")
    if after.champion_role and (problem := why_not_given(words, guild, after.champion_role)):
        yield problem
