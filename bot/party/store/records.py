"""How parties are exported, forgotten and deleted."""

from collections.abc import AsyncIterator
from typing import Any

from bot.game.seats import alias_of
from bot.store.database import Database

# Deleting a party also deletes its players.
TABLES = {"parties": ("id", 1), "party_schedules": ("guild_id", 1)}

# The export has a row for each player of each party. Each heading, and where it comes from:
_COLUMNS = {
    "user_id": "p.user_id",
    "party": "id",
    "ended_utc": "datetime(ended_at, 'unixepoch')",
    "ending": "ending",
    "pack": "pack",
    "rounds": "parties.rounds",
    "place": "place",
    "points": "points",
    "answer_seconds": "millis / 1000.0",
    "answered": "answered",
    "found": "found",
    "month": "month",
    "season": "season",
}
HEADINGS = tuple(_COLUMNS)


async def export_rows(db: Database, guild_id: int) -> AsyncIterator[list[Any]]:
    for (party_id,) in await db.report(
        "SELECT id FROM parties WHERE guild_id = ? AND ending NOT NULL ORDER BY id", (guild_id,)
    ):
        yield await db.report(
            f"SELECT coalesce(name, ''), {', '.join(_COLUMNS.values())}"
            " FROM parties JOIN party_players p ON party_id = id"
            " LEFT JOIN members m ON m.guild_id = parties.guild_id AND m.user_id = p.user_id"
            " WHERE id = ? ORDER BY place, number",
            (party_id,),
        )


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """Their scores stay without a name, so that nobody else's place changes."""
    async with db.transaction() as tx:
        for table, column, instead in (
            ("party_players", "user_id", None),
            ("live_parties", "starter_user_id", alias_of(user_id)),  # their limit still holds
        ):
            await tx.execute(
                f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                " AND (SELECT guild_id FROM parties WHERE id = party_id) = ?",
                (instead, user_id, guild_id),
            )
