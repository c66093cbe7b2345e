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
        words = Words(settings.language) if settings.language else self.default_words(guild_id)
        return ServerStyle(words, Theme(settings.theme), settings.tidy, settings.ping)

    def default_words(self, guild_id: int) -> Words:
        """The language that the server has chosen in Discord. This needs no database."""
        guild = self._client.get_guild(guild_id)
        return Words(language_of(guild.preferred_locale.value) if guild else ENGLISH)
