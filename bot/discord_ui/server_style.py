"""How the bot presents itself in one server."""

from dataclasses import dataclass

import discord

from bot.render.themes import Theme
from bot.store.servers import Servers
from bot.text.catalogue import ENGLISH, Words, language_of


@dataclass(frozen=True, slots=True)
class ServerStyle:
    words: Words  # for messages that everyone sees
    theme: Theme
    tidy: bool
    ping: bool


class ServerStyles:
    def __init__(self, client: discord.Client, servers: Servers) -> None:
        self._client = client
        self._servers = servers

    async def of(self, guild_id: int) -> ServerStyle:
        settings = await self._servers.get(guild_id)
        guild = self._client.get_guild(guild_id)
        spoken = language_of(guild.preferred_locale.value) if guild else ENGLISH
        words = Words(settings.language or spoken)
        return ServerStyle(words, Theme(settings.theme), settings.tidy, settings.ping)
