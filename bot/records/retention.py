"""Deletes a server's data some time after the bot was removed from it."""

from bot.records.result_kinds import RESULT_KINDS
from bot.store import copies
from bot.store.database import Database

DAYS_KEPT = 30

# Every table with a `guild_id`: its key, and how many rows to delete in one transaction.
# Deleting a game also deletes its seats, actions and results.
_TABLES = {
    **{table: how for kind in RESULT_KINDS for table, how in kind.tables.items()},
    "tables": ("id", 100),
    "games": ("id", 5),
    "totals": ("guild_id, user_id, period", 100),
    "scores": ("guild_id, user_id, competition, period", 100),
    "jobs": ("id", 100),
    "notifications": ("guild_id, sender, receiver", 100),
    "invitations": ("message_id", 100),
    "acts": ("id", 100),
    "role_holders": ("guild_id, user_id, role_id", 100),
    "rivals": ("guild_id, user_id, other_id", 100),
    "champions": ("guild_id, season, user_id", 100),
    "seasons": ("guild_id, number", 100),
    "members": ("guild_id, user_id", 100),
    "used_puzzles": ("guild_id, puzzle_id", 100),
    "former_pairs": ("rowid", 1000),
    "packs": ("rowid", 1),
    "pack_drafts": ("id", 1),
    "pictures": ("rowid", 25),
    "servers": ("guild_id", 1),
    "removals": ("guild_id", 1),  # last, so that an interrupted purge is started again
}


async def stored_servers(db: Database) -> dict[int, float | None]:
    """Returns every server that has data, with the time of the bot's removal or None."""
    found: set[int] = set()
    for table in _TABLES:
        rows = await db.report(
            # Jumps through the index from one server to the next, without reading every row.
            f"WITH RECURSIVE seen (id) AS (SELECT min(guild_id) FROM {table} UNION ALL"
            f" SELECT (SELECT min(guild_id) FROM {table} WHERE guild_id > seen.id)"
            " FROM seen WHERE id NOT NULL) SELECT id FROM seen WHERE id NOT NULL"
        )
        found.update(guild_id for (guild_id,) in rows)
    removed = dict(await db.report("SELECT guild_id, removed_at FROM removals"))
    return {guild_id: removed.get(guild_id) for guild_id in found}


def is_due(removed_at: float, now: float) -> bool:
    return now - removed_at >= DAYS_KEPT * 24 * 60 * 60


async def note_removal(db: Database, guild_id: int, now: float) -> None:
    await db.write("INSERT OR REPLACE INTO removals VALUES (?, ?)", (guild_id, now))


async def cancel_removal(db: Database, guild_id: int) -> None:
    await db.write("DELETE FROM removals WHERE guild_id = ?", (guild_id,))


async def purge(db: Database, guild_id: int) -> None:
    """Deletes a server's data. It stops if the removal is cancelled, to keep any new game."""
    await copies.erase_server(db.path, guild_id)
    for table, (key, rows) in _TABLES.items():
        while await db.write(
            f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE guild_id = ?1"
            f" AND EXISTS (SELECT 1 FROM removals WHERE guild_id = ?1) LIMIT {rows}) RETURNING 1",
            (guild_id,),
        ):
            pass
