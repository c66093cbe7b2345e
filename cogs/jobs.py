"""Starts the scheduled jobs when the bot is connected, and stops them when it closes."""

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog
from bot.discord_ui.server.jobs import JobRunner, handlers_of


class Jobs(PelmanCog):
    _runner: JobRunner | None = None

    async def cog_unload(self) -> None:
        if self._runner:
            self._runner.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._runner is None:
            services, client = self.services, self.services.client
            handlers = {k: v for cog in client.cogs.values() for k, v in handlers_of(cog).items()}
            self._runner = JobRunner(
                client, services.db, services.tasks, services.servers, handlers
            )
        self._runner.check()

    @commands.Cog.listener("on_jobs_due")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def check(self, _: discord.Guild | None = None) -> None:
        if self._runner:
            self._runner.check()
