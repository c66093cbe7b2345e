"""Each server's settings."""

import json
from dataclasses import asdict, dataclass, field

from bot.game.options import Value
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None  # None follows the server's language in Discord
    theme: str = "classic"
    defaults: dict[str, Value] = field(default_factory=dict)  # options of `/pelman start`
    channels: tuple[int, ...] = ()  # where games may start; none means anywhere
    tidy: bool = True
    ping: bool = True


_UNCHANGED = ServerSettings()


class Servers:
    """Every board reads these, so they are remembered. Only one process serves a given server."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[int, ServerSettings] = {}

    async def get(self, guild_id: int) -> ServerSettings:
        if guild_id not in self._known:
            rows = await self._db.read(
                "SELECT settings FROM servers WHERE guild_id = ?", (guild_id,)
            )
            self._known.setdefault(guild_id, _load(rows[0][0]) if rows else _UNCHANGED)
        return self._known[guild_id]

    async def save(self, guild_id: int, settings: ServerSettings) -> None:
        await self._db.write(
            "INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild_id, json.dumps(asdict(settings)))
        )
        self._known[guild_id] = settings

    def drop(self, guild_id: int) -> None:
        """Stops remembering a server whose rows have been deleted."""
        self._known.pop(guild_id, None)


def _load(text: str) -> ServerSettings:
    stored = json.loads(text)
    return ServerSettings(**stored | {"channels": tuple(stored["channels"])})
