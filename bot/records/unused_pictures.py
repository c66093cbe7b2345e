"""Deletes a server's own pictures once no pack, draft or open game has them."""

from bot.store.database import Database

# Each gives texts that contain the digests of pictures in use.
_USES = (
    "SELECT pairs FROM packs WHERE guild_id = ?1 AND of_pictures",
    "SELECT pairs FROM pack_drafts WHERE guild_id = ?1 AND of_pictures",
    "SELECT action FROM tables JOIN actions ON game_id = tables.id"
    " WHERE guild_id = ?1 AND instr(action, '@')",
    "SELECT deal FROM live_races JOIN races ON id = race_id WHERE guild_id = ?1",
    "SELECT script FROM live_parties JOIN parties ON id = party_id WHERE guild_id = ?1",
)
_UNUSED = (
    f"WITH uses (text) AS ({' UNION ALL '.join(_USES)}) SELECT rowid FROM pictures"
    " WHERE guild_id = ?1"
    " AND NOT instr((SELECT coalesce(group_concat(text), '') FROM uses), digest)"
)


async def delete_unused_pictures(db: Database, guild_id: int) -> None:
    """It reads first, because there is seldom anything to write."""
    while await db.report(f"{_UNUSED} LIMIT 1", (guild_id,)):
        await db.write(f"DELETE FROM pictures WHERE rowid IN ({_UNUSED} LIMIT 25)", (guild_id,))
