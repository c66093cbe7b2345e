"""Tells tournaments what happens around them: the start, deletions and changed permissions."""

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog

listener = commands.Cog.listener


class TournamentEvents(PelmanCog):
    @listener()
    async def on_ready(self) -> None:
        tournaments = self.services.tournaments.all()
        for live in tournaments:
            live.wake()
        for live in tournaments:
            # A server in an outage is still listed, so one that is not has removed the bot.
            if self.services.client.get_guild(live.state.guild_id) is None:
                await live.cancel()

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if live := self.services.tournaments.current(guild.id):
            await live.cancel()

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        live = self.services.tournaments.current(channel.guild.id)
        if live and live.state.channel_id == channel.id:
            await live.cancel()

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for live in self.services.tournaments.in_server(event.guild_id):
            live.messages_deleted({event.message_id})

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for live in self.services.tournaments.in_server(event.guild_id):
            live.messages_deleted(event.message_ids)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")  # without the Members intent, this is only ever the bot itself
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        for live in self.services.tournaments.in_server(after.guild.id):
            live.permissions_changed()
