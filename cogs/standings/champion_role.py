"""The two answers to the question about a champion's role, in a server with hidden channels."""

from dataclasses import replace

import discord

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.server.jobs import run_due_jobs
from bot.discord_ui.server.roles import admin_of, read_role, require_prize, role_limit
from bot.discord_ui.server.setting_values import write_settings
from bot.game.refusal import Refused
from bot.live.locks import Locks
from bot.standings.messages.champion_role import needs_permission, why_not_given
from bot.standings.store import seasons
from bot.store import jobs
from bot.store.servers import save_settings


class ChampionRole(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._making = Locks()  # by server

    @control("use_role")
    async def use_role(self, context: Context, role_id: str) -> None:
        admin = admin_of(context)
        role = read_role(role_id, admin.guild)
        await self._save(context, role, require_prize(role, admin))
        context.warning = why_not_given(context.words, admin.guild, role.id)

    @control("new_role")
    async def make_role(self, context: Context, earlier_role_id: str) -> None:
        """The button has the role that was set when it was shown, so it makes only one."""
        admin = admin_of(context)
        guild, limit = admin.guild, role_limit(admin)
        if not guild.me.guild_permissions.manage_roles:
            await context.reply(needs_permission(context.words, guild))
            return
        words = (await self.services.styles.of(guild.id)).words
        async with self._making[guild.id]:
            settings = await self.services.servers.get(guild.id)
            if (settings.champion_role or 0) != int(earlier_role_id):
                raise Refused("stale")
            try:
                role = await guild.create_role(
                    name=words("role.name"),
                    permissions=discord.Permissions.none(),
                    colour=discord.Colour.gold(),
                )
            except discord.HTTPException as error:
                raise Refused("role_not_made", code=error.code or error.status) from error
            await self._save(context, role, limit)

    async def _save(self, context: Context, role: discord.Role, limit: int | None) -> None:
        guild = role.guild
        async with self.services.servers.changing(guild.id) as (tx, before):
            after = replace(before, champion_role=role.id, champion_role_limit=limit)
            await save_settings(tx, guild.id, after)
            await jobs.schedule(tx, guild.id, seasons.MOVE_ROLE)
        run_due_jobs(self.services.client)
        saved = write_settings(after, guild)["champion_role"]
        await context.update(context.words("settings.saved", settings=saved))
