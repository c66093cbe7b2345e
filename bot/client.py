"""The Discord client, and how the bot's parts are put together."""

import asyncio
import sys
from functools import partial
from random import Random, SystemRandom

import discord
from discord.ext import commands

from bot.allocator import tune_allocator
from bot.commands.cog import Services
from bot.commands.command_tree import group_commands
from bot.discord_ui.board.channel_display import ChannelDisplays
from bot.discord_ui.connection import clock, heartbeat
from bot.discord_ui.connection.command_sync import sync_commands
from bot.discord_ui.connection.hidden_channels import watch_hidden_channels
from bot.discord_ui.connection.long_waits import LongWaits
from bot.discord_ui.connection.patches import apply
from bot.discord_ui.connection.rate_limit import Pacer, ServerFinder
from bot.discord_ui.packs import usable_emoji
from bot.discord_ui.server_style import ServerStyles
from bot.live.background_tasks import BackgroundTasks
from bot.party.live.parties import Parties
from bot.party.messages.party_message import PartyMessage
from bot.races.live.races import Races
from bot.races.messages.private_board import private_kind
from bot.races.messages.race_message import RaceMessage
from bot.settings import Settings, shard_of
from bot.standings.messages.summary import ordinary_kind
from bot.store.database import Database, StoreError
from bot.store.servers import Servers
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tournaments.live.directory import Tournaments
from bot.tournaments.messages.display import ServerDisplay
from bot.tournaments.messages.kind import tournament_kind
from cogs import COGS
from cogs.router import Router


class Pelman(commands.AutoShardedBot):
    """`message_content` says whether the application may read messages that do not mention it."""

    services: Services | None = None  # from login until close
    _command_sync: asyncio.Task[None] | None = None

    def __init__(
        self, settings: Settings, *, message_content: bool, rng: Random | None = None
    ) -> None:
        self.settings = settings
        self.pacer = Pacer(settings.requests_per_second, ServerFinder(self))
        LongWaits(self.pacer).add_hooks()
        self._rng = rng or SystemRandom()
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(
                guilds=True, guild_messages=True, expressions=True, message_content=message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
            http_trace=self.pacer.trace,
            proxy=settings.proxy,
        )
        apply(self)
        watch_hidden_channels(self)
        tune_allocator()

    def serves(self, guild_id: int) -> bool:
        """Returns whether a server is on one of this process's shards."""
        ids, count = self.settings.shard_ids, self.settings.shard_count
        return not ids or not count or shard_of(guild_id, count) in ids

    async def setup_hook(self) -> None:
        db = await Database.open(self.settings.database)
        servers = Servers(db)
        styles = ServerStyles(self, servers)
        tasks = BackgroundTasks()
        displays = ChannelDisplays(self, db, styles, tasks)
        dependencies = Dependencies(
            db,
            tasks,
            self._rng,
            clock.now,
            self.settings.min_reveal_seconds,
            lambda guild_id: heartbeat.is_alive(self, guild_id),
            partial(usable_emoji, self),
            self.settings.pictures_per_server,
        )
        dependencies.add_kinds(ordinary_kind(displays), tournament_kind(displays), private_kind())
        registry = Registry(dependencies)
        tournaments = Tournaments(
            dependencies, registry, partial(ServerDisplay, self, db, servers, styles)
        )
        races = Races(dependencies, registry, servers, partial(RaceMessage, self, db, styles))
        parties = Parties(dependencies, partial(PartyMessage, self, db, servers, styles))
        self.services = Services(
            self,
            db,
            servers,
            styles,
            registry,
            dependencies.events,
            tasks,
            self.serves,
            tournaments,
            races,
            parties,
            dependencies.packs,
        )
        await registry.recover(self.serves)
        await tournaments.recover(self.serves)
        await races.recover(self.serves)
        await parties.recover(self.serves)

        cogs = [cog(self.services) for cog in COGS]
        for cog in [*cogs, Router(cogs)]:
            await self.add_cog(cog)
        await group_commands(self.tree, cogs)
        # Commands are global, so only the process with shard 0 sends them.
        self._command_sync = asyncio.create_task(sync_commands(self.tree, send=self.serves(0)))

    async def on_message(self, message: discord.Message, /) -> None:
        """The bot has no prefix commands to look for.

        Each listener costs a task for every message, so a mention gets an event of its own.
        """
        if "<@" in message.content:
            self.dispatch("mention", message)

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        """The database logs its own failures, so they need no traceback for each event."""
        if not isinstance(sys.exception(), StoreError):
            await super().on_error(event_method, *args, **kwargs)

    async def close(self) -> None:
        if self._command_sync:
            self._command_sync.cancel()
        services, self.services = self.services, None
        if services is None:
            await super().close()
            return
        try:
            services.events.close()
            services.tournaments.close()
            services.parties.close()
            await services.registry.close()
            await super().close()
        finally:
            await services.db.close()
