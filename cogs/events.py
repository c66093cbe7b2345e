"""Tells tables and races what happens around them: outages, deletions and permissions."""

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services
from bot.discord_ui.connection.shards import shard_of

listener = commands.Cog.listener


class Events(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shards_down: set[int] = set()
        self._guilds_down: set[int] = set()

    @listener()
    async def on_ready(self) -> None:
        client, registry = self.services.client, self.services.registry
        self.services.displays.composer.warm_up()
        registry.wake_gradually()
        self.services.races.set_reachable(self._reachable)
        # A server in an outage is still listed, so one that is not has removed the bot.
        await registry.abandon(lambda key: client.get_guild(key.guild_id) is None)

    @listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._update_outages(self._shards_down, shard_id, down=True)

    @listener("on_shard_connect")
    @listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._update_outages(self._shards_down, shard_id, down=False)

    @listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._update_outages(self._guilds_down, guild.id, down=True)

    @listener("on_guild_available")
    @listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        self._update_outages(self._guilds_down, guild.id, down=False)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.registry.abandon(lambda key: key.guild_id == guild.id)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.id)

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(event.thread_id)

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, {event.message_id})

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, event.message_ids)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")  # without the Members intent, this is only the bot itself
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        self._check_permissions(after.guild.id)

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        table = await self.services.registry.at(event.thread_id)
        # Trying to show the board is what stops the clock, or starts it again.
        if table and table.cannot_show != event.data["thread_metadata"].get("locked", False):
            table.redraw()

    def _check_permissions(self, guild_id: int) -> None:
        for table in self.services.registry.awake(lambda key: key.guild_id == guild_id):
            if table.display.permissions_changed() or table.cannot_show:
                table.redraw()

    async def _abandon(self, channel_id: int) -> None:
        if table := await self.services.registry.at(channel_id):
            await table.abandon()

    async def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        table = await self.services.registry.at(channel_id)
        if table and table.display.messages_deleted(message_ids):
            table.redraw()

    def _update_outages(self, outages: set[int], key: int, *, down: bool) -> None:
        if down != (key in outages):
            outages ^= {key}
            self.services.registry.set_reachable(lambda table: self._reachable(table.guild_id))
            self.services.races.set_reachable(self._reachable)

    def _reachable(self, guild_id: int) -> bool:
        shard = shard_of(guild_id, self.services.client.shard_count)
        return shard not in self._shards_down and guild_id not in self._guilds_down
