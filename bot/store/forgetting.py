"""Removes one person from one server's records, and changes nobody else's figures."""

from bot.store.database import Database
from bot.store.rivals import FORGOTTEN

# Tables wait for each transaction, so a long career goes a little at a time.
_AT_ONCE = 25


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """If this is interrupted, calling it again finishes the job."""
    while seats := await db.report(
        "SELECT game_id, seat FROM seats CROSS JOIN games ON id = game_id"
        f" WHERE user_id = ? AND guild_id = ? LIMIT {_AT_ONCE}",
        (user_id, guild_id),
    ):
        async with db.transaction() as tx:
            await tx.executemany(
                "UPDATE seats SET user_id = NULL WHERE game_id = ? AND seat = ?", seats
            )

    while pairs := await db.report(
        "SELECT guild_id, user_id, other_id FROM rivals"
        f" WHERE guild_id = ? AND user_id = ? LIMIT {_AT_ONCE}",
        (guild_id, user_id),
    ):
        async with db.transaction() as tx:
            # What others gained stays on their account, or forgetting would lift the limit on it.
            await tx.executemany(
                "INSERT INTO rivals (guild_id, user_id, other_id, gained)"
                f" SELECT guild_id, user_id, {FORGOTTEN}, gained FROM rivals"
                " WHERE guild_id = ?1 AND user_id = ?3 AND other_id = ?2 AND gained > 0"
                " ON CONFLICT DO UPDATE SET gained = gained + excluded.gained",
                pairs,
            )
            await tx.executemany(
                "DELETE FROM rivals WHERE guild_id = ? AND user_id = ? AND other_id = ?",
                [*pairs, *((guild_id, other, user_id) for *_, other in pairs)],
            )

    async with db.transaction() as tx:
        for table in ("totals", "champions", "members"):
            await tx.execute(
                f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
            )
