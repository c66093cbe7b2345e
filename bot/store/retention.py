"""Deletes a server's data some time after the bot was removed from it."""

from bot.store.database import Database

DAYS_KEPT = 30

# Every table with a `guild_id`: its key, and how many rows to delete while the writer is held.
# A game takes its seats, actions and results with it.
_TABLES = {
    "tables": ("id", 100),
    "games": ("id", 5),
    "totals": ("guild_id, user_id, period", 100),
    "rivals": ("guild_id, user_id, other_id", 100),
    "champions": ("guild_id, season, user_id", 100),
    "seasons": ("guild_id, number", 100),
    "members": ("guild_id, user_id", 100),
    "used_puzzles": ("guild_id, puzzle_id", 100),
    "servers": ("guild_id", 1),
    "removals": ("guild_id", 1),  # last, so that an interrupted purge is taken up again
}


async def stored_servers(db: Database) -> dict[int, float | None]:
    """Every server with data here, and when the bot was removed from it, if it was."""
    rows = await db.report(
        # Hops through the index from one server to the next, without reading every game.
        "WITH RECURSIVE played (guild_id) AS (SELECT min(guild_id) FROM games UNION ALL"
        " SELECT (SELECT min(guild_id) FROM games WHERE guild_id > played.guild_id)"
        " FROM played WHERE guild_id NOT NULL)"
        " SELECT guild_id, removed_at FROM (SELECT guild_id FROM played WHERE guild_id NOT NULL"
        " UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM tables"
        " UNION SELECT guild_id FROM removals) LEFT JOIN removals USING (guild_id)"
    )
    return dict(rows)


def is_due(removed_at: float, now: float) -> bool:
    return now - removed_at >= DAYS_KEPT * 24 * 60 * 60


async def note_removal(db: Database, guild_id: int, now: float) -> None:
    await db.write("INSERT OR REPLACE INTO removals VALUES (?, ?)", (guild_id, now))


async def cancel_removal(db: Database, guild_id: int) -> None:
    await db.write("DELETE FROM removals WHERE guild_id = ?", (guild_id,))


async def purge(db: Database, guild_id: int) -> None:
    """Stops if the removal is cancelled meanwhile, so that it never deletes a new game."""
    for table, (key, rows) in _TABLES.items():
        while await db.write(
            f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE guild_id = ?1"
            f" AND EXISTS (SELECT 1 FROM removals WHERE guild_id = ?1) LIMIT {rows}) RETURNING 1",
            (guild_id,),
        ):
            pass
