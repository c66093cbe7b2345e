"""A server's own pictures, by their digests. `packs.py` has the packs that list them."""

import json
from collections.abc import Iterable, Mapping

from bot.store.database import Database


async def add(db: Database, guild_id: int, jpegs: Mapping[str, bytes]) -> None:
    """Add the draft that lists them first, or they may be deleted as unused."""
    async with db.transaction() as tx:
        await tx.executemany(
            "INSERT OR IGNORE INTO pictures (guild_id, digest, jpeg) VALUES (?, ?, ?)",
            [(guild_id, *each) for each in jpegs.items()],
        )


async def load(db: Database, guild_id: int, digests: Iterable[str]) -> dict[str, bytes]:
    rows = await db.read(
        "SELECT digest, jpeg FROM pictures"
        " WHERE guild_id = ? AND digest IN (SELECT value FROM json_each(?))",
        (guild_id, json.dumps(list(digests))),
    )
    return dict(rows)


async def count_in_other_packs(db: Database, guild_id: int, name: str) -> int:
    [(count,)] = await db.read(
        "SELECT total(json_array_length(pairs)) FROM packs"
        " WHERE guild_id = ? AND of_pictures AND name != ?",
        (guild_id, name),
    )
    return int(count)
