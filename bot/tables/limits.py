"""How many tables a server, and one member of it, may have open."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.game.refusal import Refused
from bot.store import tables
from bot.store.database import Database
from bot.tables.kinds import ORDINARY
from bot.tables.registry import Registry
from bot.tables.requests import host_of

MOST_TABLES_OF_A_HOST = 5
MOST_TABLES_IN_A_SERVER = 100


class TableLimits:
    """Private boards count towards neither limit, and a tournament's tables have no host."""

    def __init__(self, db: Database, registry: Registry) -> None:
        self._db = db
        self._registry = registry
        self._opening: Counter[tuple[int, int]] = Counter()  # by server and host

    @asynccontextmanager
    async def opening(self, guild_id: int, host_id: int) -> AsyncIterator[None]:
        """Refuses at a limit. Otherwise the table counts as open during the block that opens it."""
        key = guild_id, host_id
        by_host = self._opening[key]
        in_server = sum(count for (guild, _), count in self._opening.items() if guild == guild_id)
        self._opening[key] += 1
        try:
            hosted = await self._hosted_channels(guild_id, host_id)
            if len(hosted) + by_host >= MOST_TABLES_OF_A_HOST:
                channels = " ".join(f"<#{each}>" for each in hosted)
                raise Refused("hosting_too_many", most=MOST_TABLES_OF_A_HOST, channels=channels)
            in_server += await tables.count_in_server(self._db, guild_id)
            if in_server >= MOST_TABLES_IN_A_SERVER:
                raise Refused("server_has_too_many", most=MOST_TABLES_IN_A_SERVER)
            yield
        finally:
            self._opening -= Counter([key])

    async def _hosted_channels(self, guild_id: int, host_id: int) -> list[int]:
        ids = await tables.with_member(self._db, guild_id, host_id)
        joined = [table for table_id in ids if (table := await self._registry.get(table_id))]
        return [
            table.key.channel
            for table in joined
            if table.saved.kind.name == ORDINARY
            and not table.finished
            and host_of(table.saved.state) == host_id
        ]
