"""Tells races and streaks when the bot connects and disconnects."""

from discord.ext import commands

from bot.commands.cog import PelmanCog
from bot.races.store.outages import Shard


class Connections(PelmanCog):
    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self.services.races.uptime.connected(self._shard(shard_id))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.races.uptime.disconnected(self._shard(shard_id))

    def _shard(self, shard_id: int) -> Shard:
        """Discord says how many shards there are only after the cogs have been loaded."""
        client = self.services.client
        total = client.shard_count or 1
        own = [Shard(number, total) for number in client.shard_ids or range(total)]
        self.services.races.uptime.expect(own)
        return Shard(shard_id, total)
