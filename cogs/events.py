"""Passes on to tables, races and tournaments what happens around them."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services
from bot.discord_ui.board import pictures
from bot.game.refusal import Refused
from bot.races.store.outages import Shard
from bot.settings import shard_of
from bot.tables import requests

listener = commands.Cog.listener


class Events(PelmanCog):
    """A stored table hears of nothing until it is loaded, so the registry is asked first."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._events = services.events
        self._events.is_online = self._is_online
        self._shards_down: set[int] = set()

    @listener()
    async def on_ready(self) -> None:
        client, registry = self.services.client, self.services.registry
        pictures.warm_up()
        self._events.connection_changed()
        registry.wake_gradually()
        # A server in an outage is still listed, so one that is not has removed the bot.
        for guild_id in {*registry.servers, *self._events.servers}:
            if client.get_guild(guild_id) is None:
                await self._server_lost(guild_id)

    @listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.services.races.uptime.disconnected(self._shard(shard_id))
        self._events.connection_changed()

    @listener("on_shard_connect")
    @listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self.services.races.uptime.connected(self._shard(shard_id))
        self._events.connection_changed()

    @listener("on_guild_unavailable")
    @listener("on_guild_available")
    @listener("on_guild_join")
    async def on_availability_changed(self, guild: discord.Guild) -> None:
        self._events.connection_changed(guild.id)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._server_lost(guild.id)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_lost(channel.guild.id, channel.id)

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_lost(event.guild_id, event.thread_id)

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
        self._events.permissions_changed(after.guild.id)

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        table = await self.services.registry.at(event.thread_id)
        self._events.permissions_changed(event.guild_id)
        # A locked thread may have left the cache. Trying to show the board is what stops the clock.
        if table and not table.refusal and event.data["thread_metadata"].get("locked", False):
            table.redraw()

    @listener()
    async def on_thread_remove(self, thread: discord.Thread) -> None:
        """Whoever made a private thread can remove the bot from it, with no permission at all."""
        guild = thread.guild
        # The same event comes when Discord lists a channel's threads again, and leaves this out.
        removed = thread.is_private() and guild.get_thread(thread.id) is not None
        if not removed or (thread.parent and thread.permissions_for(guild.me).manage_threads):
            return
        if table := await self.services.registry.at(thread.id):
            with suppress(Refused):  # they are not playing
                await requests.remove_bot(table, thread.owner_id)
            table.permissions_changed()
            table.redraw()  # trying to show the board is what stops the clock

    async def _server_lost(self, guild_id: int) -> None:
        await self.services.registry.load_all(guild_id)
        await self._events.lost(guild_id)

    async def _channel_lost(self, guild_id: int, channel_id: int) -> None:
        await self.services.registry.at(channel_id)
        await self._events.lost(guild_id, channel_id)

    async def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        await self.services.registry.at(channel_id)
        self._events.messages_deleted(channel_id, message_ids)

    def _shard(self, shard_id: int) -> Shard:
        """Discord says how many shards there are only after the cogs have been loaded."""
        client = self.services.client
        total = client.shard_count or 1
        own = [Shard(number, total) for number in client.shard_ids or range(total)]
        self.services.races.uptime.expect(own)
        return Shard(shard_id, total)

    def _is_online(self, guild_id: int) -> bool:
        client = self.services.client
        guild, shard = client.get_guild(guild_id), shard_of(guild_id, client.shard_count)
        return guild is not None and not guild.unavailable and shard not in self._shards_down
