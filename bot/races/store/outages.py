"""When the bot was offline, or could not save."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from bot.races.rules.racing import DAY_SECONDS
from bot.races.rules.streak import Outage
from bot.store.database import Database

# Takes a server's id and a time, and gives its outages that ended after then.
OF_A_SERVER = "SELECT began, ended FROM outages WHERE (? >> 22) % shards = shard AND ended > ?"

_KEPT_SECONDS = 400 * DAY_SECONDS
_ROOM_BYTES = 64 * 1024  # far more than a move needs


class Shard(NamedTuple):
    number: int
    total: int


async def add(db: Database, outages: Iterable[tuple[Outage, Shard]], now: float) -> None:
    async with db.transaction() as tx:
        rows = [(*outage, *shard) for outage, shard in outages]
        await tx.executemany("INSERT INTO outages VALUES (?, ?, ?, ?)", rows)
        await tx.execute("DELETE FROM outages WHERE ended < ?", (now - _KEPT_SECONDS,))


async def since(db: Database, guild_id: int, moment: float) -> list[Outage]:
    return as_outages(await db.read(OF_A_SERVER, (guild_id, moment)))


def as_outages(rows: Iterable[Any]) -> list[Outage]:
    return [Outage(*row) for row in rows]


async def require_room(db: Database) -> None:
    """Raises `StoreError` if the database cannot grow. A smaller change might still fit."""
    async with db.transaction() as tx:
        await tx.execute("INSERT INTO outages VALUES (zeroblob(?), 0, 0, 1)", (_ROOM_BYTES,))
        await tx.execute("DELETE FROM outages WHERE ended = 0")


class LastOnline:
    """When a process was last online. It is a file's time, so an idle database is never written."""

    def __init__(self, database: Path, first_shard: int) -> None:
        self._file = Path(f"{database}-online" + (f"-{first_shard}" if first_shard else ""))

    @classmethod
    async def of(cls, db: Database, first_shard: int) -> "LastOnline":
        [(path,)] = await db.read("SELECT file FROM pragma_database_list WHERE name = 'main'")
        return cls(Path(path), first_shard)

    async def read(self, db: Database) -> float | None:
        """A database that was moved or restored has no such file, so its latest rows must do."""
        if self._file.exists():
            return self._file.stat().st_mtime
        [(latest,)] = await db.read(
            "SELECT max(moment) FROM (SELECT max(ended) AS moment FROM outages"
            " UNION SELECT (SELECT started_at FROM games ORDER BY id DESC LIMIT 1)"
            " UNION SELECT (SELECT started_at FROM attempts ORDER BY id DESC LIMIT 1))"
        )
        return float(latest) if latest else None

    def write(self, moment: float) -> None:
        self._file.touch(0o600)
        os.utime(self._file, (moment, moment))
