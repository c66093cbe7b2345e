"""Each server's settings."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from bot.game.options import Value
from bot.game.presets import without_preset_values
from bot.store.database import Database, Transaction

_SETTINGS = "SELECT settings FROM servers WHERE guild_id = ?"


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None  # None follows the server's language in Discord
    theme: str = "classic"
    defaults: dict[str, Value] = field(default_factory=dict)  # options of `/pelman start`
    default_preset: str | None = None  # its options are among `defaults`
    channels: tuple[int, ...] = ()  # channels and categories where games may start; empty for all
    tidy: bool = True
    ping: bool = True
    timezone: str = "UTC"
    announcements: int | None = None  # a channel
    seasons: str = "manual"  # or "monthly"
    champion_by: str = "points"  # the name of a leaderboard
    champion_role: int | None = None
    # `champion_role` must stay below this, the top role of whoever chose it. None for the owner.
    champion_role_limit: int | None = None
    party_time: str | None = None  # such as "Friday 20:00" or "daily 20:00"
    party_role: int | None = None
    daily_time: str = "01:00"  # when the day before can no longer be played
    earliest_date: str = date.min.isoformat()  # the server's date when its zone last changed

    @property
    def chosen_defaults(self) -> dict[str, Value]:
        """The defaults that still apply when a host chooses another preset."""
        return without_preset_values(self.default_preset, self.defaults)

    def today(self, now: float) -> date:
        """The server's date. It never goes back, so a change of zone repeats no day or month."""
        local = datetime.fromtimestamp(now, ZoneInfo(self.timezone)).date()
        return max(local, date.fromisoformat(self.earliest_date))

    def end_of(self, day: date) -> float:
        """The midnight that ends `day`, in seconds since 1970."""
        return datetime.combine(day + timedelta(1), time(), ZoneInfo(self.timezone)).timestamp()

    def daily_post_after(self, day: date) -> float:
        """When the daily post that follows `day` is due."""
        at = time.fromisoformat(self.daily_time)
        return datetime.combine(day + timedelta(1), at, ZoneInfo(self.timezone)).timestamp()

    def with_timezone(self, timezone: str, now: float) -> Self:
        return replace(self, timezone=timezone, earliest_date=self.today(now).isoformat())


DEFAULT_SETTINGS = ServerSettings()


class Servers:
    """Caches the settings, which every board reads. Only one process serves a given server."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[int, ServerSettings] = {}
        self._changing = asyncio.Lock()  # so that the cache is updated in the order of the commits

    async def get(self, guild_id: int) -> ServerSettings:
        if guild_id not in self._known:
            rows = await self._db.read(_SETTINGS, (guild_id,))
            self._known.setdefault(guild_id, _load(rows[0][0]) if rows else DEFAULT_SETTINGS)
        return self._known[guild_id]

    @asynccontextmanager
    async def changing(self, guild_id: int) -> AsyncIterator[tuple[Transaction, ServerSettings]]:
        """A transaction for `save_settings`, and the settings as they are inside it.

        Build the new settings from these, and not from `get`, or another admin's change is lost.
        """
        async with self._changing:
            async with self._db.transaction() as tx:
                yield tx, await settings_of(tx, guild_id)
                saved = await settings_of(tx, guild_id)
            self._known[guild_id] = saved

    def drop(self, guild_id: int) -> None:
        """Removes a server from the cache, after its rows have been deleted."""
        self._known.pop(guild_id, None)


async def settings_of(tx: Transaction, guild_id: int) -> ServerSettings:
    """Reads a server's settings inside a transaction."""
    rows = list(await tx.execute_fetchall(_SETTINGS, (guild_id,)))
    return _load(rows[0][0]) if rows else DEFAULT_SETTINGS


async def save_settings(tx: Transaction, guild_id: int, settings: ServerSettings) -> None:
    """Call it inside `Servers.changing`."""
    await tx.execute(
        "INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild_id, json.dumps(asdict(settings)))
    )


def _load(text: str) -> ServerSettings:
    stored = json.loads(text)
    return ServerSettings(**stored | {"channels": tuple(stored["channels"])})
