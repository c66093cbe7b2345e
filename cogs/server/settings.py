"""`/pelman-admin settings`, its menus, and `Post the daily here`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.hidden_channels import has_hidden_channels
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.server.channels import allowed_channels, own_permissions
from bot.discord_ui.server.jobs import run_due_jobs
from bot.discord_ui.server.roles import admin_of, is_unsafe_prize
from bot.discord_ui.server.setting_values import (
    AUTOMATIC,
    DEFAULT,
    read_settings,
    with_changes,
    write_settings,
)
from bot.discord_ui.server.settings_message import settings_post
from bot.game.options import Options
from bot.party.store import schedules
from bot.render.themes import Theme
from bot.standings.messages.champion_role import hidden_powers_question, why_not_given
from bot.standings.store import season_powers, seasons
from bot.store import jobs
from bot.store.servers import DEFAULT_SETTINGS, ServerSettings, save_settings
from bot.text.catalogue import LANGUAGES, Words
from bot.text.limits import MOST_CHOICES
from bot.text.schedules import next_party
from bot.text.table_text import timestamp
from bot.text.timezones import search_timezones, timezone_name

_MOST_IN_A_LINE = 2  # on a phone, more settings would be broken between name and value
# For each setting, the others that it needs.
_NEEDED = {"party_time": ("announcements", "party_role"), "daily_time": ("announcements",)}


def _choices(values: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=LANGUAGES.get(each, each), value=each) for each in (*values, DEFAULT)]


class SettingsCommand(PelmanCog):
    group = ADMINS

    @app_commands.command()
    @app_commands.choices(
        language=_choices([AUTOMATIC, *LANGUAGES]),
        theme=_choices(theme.value for theme in Theme),
        seasons=_choices(["manual", "monthly"]),
        champion_by=_choices(["points", "rating", "daily", "tournaments", "party"]),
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
        seasons: str | None = None,
        champion_by: str | None = None,
        champion_role: str | None = None,
        party_time: str | None = None,
        party_role: str | None = None,
        daily_time: str | None = None,
    ) -> None:
        async with responding(interaction) as context:
            guild, words, written = admin_of(context).guild, context.words, context.options
            if question := await self._question_about_role(context, written):
                del written["champion_role"]
            if written:
                before, after = await self._change(context, written)
                await context.reply(_saved_text(words, before, after, guild, written))
            if question:
                await context.reply(question)
            elif not written:
                settings = await self.services.servers.get(guild.id)
                await context.reply(await self._post(context, guild))
                context.warning = "\n".join(text for _, text in _warnings(words, settings, guild))

    @settings.autocomplete("timezone")
    async def suggest_timezones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        names = search_timezones(typed)[:MOST_CHOICES]
        return [Choice(name=timezone_name(name), value=name) for name in names]

    @control("setting")
    async def choose(self, context: Context, name: str) -> None:
        guild = admin_of(context).guild
        data: Any = context.interaction.data
        written = {name: " ".join(data["values"]) or DEFAULT}
        try:
            if not (question := await self._question_about_role(context, written)):
                await self._change(context, written)
        finally:  # after a refusal too, or the menu would go on showing what was picked
            await context.update(await self._post(context, guild))
        if question:
            await context.reply(question)

    @control("daily_here")
    async def post_daily_here(self, context: Context) -> None:
        guild, message = admin_of(context).guild, context.interaction.message
        await self._change(context, {"announcements": str(context.channel_id)}, invite_now=True)
        if message and message.flags.ephemeral:  # the greeting must stay
            await context.update(await self._post(context, guild))

    async def _post(self, context: Context, guild: discord.Guild) -> Post:
        settings = await self.services.servers.get(guild.id)
        return settings_post(context.words, settings, guild, context.channel_id)

    async def _question_about_role(
        self, context: Context, written: Mapping[str, Any]
    ) -> Post | None:
        """What must be asked before the role in `written` is saved, if anything."""
        admin = admin_of(context)
        if "champion_role" not in written or not has_hidden_channels(admin.guild):
            return None
        role_id = read_settings(written, admin, context.words)["champion_role"]
        settings = await self.services.servers.get(context.guild_id)
        return hidden_powers_question(context.words, role_id, settings) if role_id else None

    async def _change(
        self, context: Context, written: Mapping[str, Any], *, invite_now: bool = False
    ) -> tuple[ServerSettings, ServerSettings]:
        """Saves all of `written` or none, and returns the settings before and after."""
        admin, guild_id, now = admin_of(context), context.guild_id, clock.now()
        picture_packs = await self.services.packs.picture_packs(guild_id)
        changes = read_settings(written, admin, context.words, picture_packs)
        if "defaults" in changes:
            await self.services.packs.fit(guild_id, Options().changed(changes["defaults"]))
        dailies = self.services.races.dailies
        if "timezone" in changes:
            await dailies.keep_deadlines(guild_id)
        async with self.services.servers.changing(guild_id) as (tx, before):
            # A month that has already ended must close under the old settings.
            await seasons.close_if_due(tx, guild_id, now)
            after = with_changes(before, changes, now)
            await save_settings(tx, guild_id, after)
            await season_powers.follow_settings(tx, guild_id, context.person, before, now)
            if "champion_role" in changes:
                await jobs.schedule(tx, guild_id, seasons.MOVE_ROLE)
            party_at = next_party(after, now)
            if "party_time" in changes:
                await schedules.resume(tx, guild_id)
            if changes.keys() & {"party_time", "timezone"}:
                await schedules.set_next(tx, guild_id, party_at)
        warnings = _warnings(context.words, after, admin.guild)
        named = {*written, *(other for name in written for other in _NEEDED.get(name, ()))}
        notes = [text for name, text in warnings if name in named]
        if party_at and changes.keys() & {"party_time", "timezone"}:
            when, countdown = f"<t:{round(party_at)}:F>", timestamp(party_at)
            notes.insert(0, context.words("settings.next_party", when=when, countdown=countdown))
        if "daily_time" in changes:
            await dailies.start_invitations(guild_id, at_once=False)
        if "champion_by" in changes:
            notes += await self._from_next_season(context, after)
        if channel_id := changes.get("announcements"):
            await dailies.start_invitations(guild_id, at_once=invite_now)
            notes.append(context.words("settings.daily_on", channel=f"<#{channel_id}>"))
        run_due_jobs(self.services.client)
        context.warning = "\n".join(notes)
        return before, after

    async def _from_next_season(self, context: Context, settings: ServerSettings) -> list[str]:
        db, guild_id = self.services.db, context.guild_id
        number = await seasons.current(db, guild_id)
        ranking = await seasons.deciding(db.read, guild_id, number, settings)
        note = context.words("season.last_week", season=number, ranking=ranking)
        return [] if ranking == settings.champion_by else [note]


def _saved_text(
    words: Words,
    before: ServerSettings,
    after: ServerSettings,
    guild: discord.Guild,
    names: Collection[str],
) -> str:
    old, new = write_settings(before, guild), write_settings(after, guild)
    changed = [new[name] for name in names]
    if len(changed) <= _MOST_IN_A_LINE:
        lines = [words("settings.saved", settings=" ".join(changed))]
    else:
        lines = [words("settings.saved", settings="").rstrip(), *changed]
    if before.defaults and old["defaults"] != new["defaults"]:
        lines.append("-# " + words("settings.defaults_replaced", old=old["defaults"]))
    return "\n".join(lines)


def _warnings(
    words: Words, settings: ServerSettings, guild: discord.Guild
) -> Iterator[tuple[str, str]]:
    """Each setting that cannot work, and why."""
    if settings.channels and not allowed_channels(settings, guild):
        yield "channels", words("settings.channels_deleted")
    channel = guild.get_channel(settings.announcements or 0)
    granted = own_permissions(channel) if channel else guild.me.guild_permissions
    if settings.announcements and not (channel and granted.send_messages):
        yield "announcements", words("settings.announcements_blocked")
    is_timed = settings.party_time or settings.daily_time != DEFAULT_SETTINGS.daily_time
    if is_timed and not settings.announcements:
        yield "announcements", words("settings.needs_announcements")
    role = guild.get_role(settings.party_role or 0)
    if settings.party_role and not (role and (role.mentionable or granted.mention_everyone)):
        yield "party_role", words("settings.party_role_silent", role=f"<@&{settings.party_role}>")
    if is_unsafe_prize(guild, settings):
        yield "champion_role", words("role.unsafe")
    elif settings.champion_role and (why := why_not_given(words, guild, settings.champion_role)):
        yield "champion_role", why
