"""Records when the bot is removed from a server, and deletes that server's data later."""

import logging

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services
from bot.discord_ui.connection import clock
from bot.live.timers import RepeatingTask
from bot.records import retention
from bot.records.unused_pictures import delete_unused_pictures
from bot.store import packs
from bot.store.database import StoreError

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 60 * 60


class Retention(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._sweeping = RepeatingTask(services.tasks, self._sweep)

    async def cog_unload(self) -> None:
        self._sweeping.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Starts the checks. Before this event, Discord may not have listed every server yet."""
        self._sweeping.run_now()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        now = clock.now()
        await retention.note_removal(self.services.db, guild.id, now)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.cancel_removal(self.services.db, guild.id)

    async def _sweep(self) -> float:
        """Checks every stored server, which also finds removals while the bot was offline."""
        try:
            await packs.delete_old_drafts(self.services.db, clock.now())
            for guild_id, removed_at in (await retention.stored_servers(self.services.db)).items():
                if self.services.serves(guild_id):
                    await self._check_server(guild_id, removed_at)
                    await delete_unused_pictures(self.services.db, guild_id)
        except StoreError as error:
            log.warning("Old data will be looked for again in an hour: %s", error)
        return _SWEEP_SECONDS

    async def _check_server(self, guild_id: int, removed_at: float | None) -> None:
        db, now = self.services.db, clock.now()
        # During an outage Discord still lists the server, so that is not a removal.
        if self.services.client.get_guild(guild_id):
            if removed_at is not None:
                await retention.cancel_removal(db, guild_id)
        elif removed_at is None:
            await retention.note_removal(db, guild_id, now)
        elif retention.is_due(removed_at, now):
            await retention.purge(db, guild_id)
            self.services.servers.drop(guild_id)
            log.info("Deleted the data of server %d, which removed the bot.", guild_id)
