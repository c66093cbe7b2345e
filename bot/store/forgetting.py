"""Removes one person from one server's records, and changes nobody else's figures."""

from bot.game.seats import alias_of
from bot.store import rivals, totals
from bot.store.database import Database, Transaction

# Live tables wait while a transaction runs, so each one changes only this many rows.
_AT_ONCE = 25


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """If this is interrupted, calling it again finishes the job."""
    while seats := await db.report(
        "SELECT game_id, seat FROM seats CROSS JOIN games ON id = game_id"
        f" WHERE user_id = ? AND guild_id = ? LIMIT {_AT_ONCE}",
        (user_id, guild_id),
    ):
        async with db.transaction() as tx:
            for game_id, seat in seats:
                await _forget_seat(tx, guild_id, user_id, game_id, seat)

    while opponents := await db.report(
        f"SELECT other_id FROM rivals WHERE guild_id = ? AND user_id = ? LIMIT {_AT_ONCE}",
        (guild_id, user_id),
    ):
        async with db.transaction() as tx:
            await rivals.replace_with_alias(tx, guild_id, user_id, [row[0] for row in opponents])

    async with db.transaction() as tx:
        for table in ("totals", "champions", "members"):
            await tx.execute(
                f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
            )


async def _forget_seat(
    tx: Transaction, guild_id: int, user_id: int, game_id: int, seat: int
) -> None:
    """A game that is still in play keeps what it needs to end as it would have ended."""
    in_play = await tx.execute_fetchall(
        "UPDATE seats SET user_id = NULL WHERE game_id = ?1 AND seat = ?2"
        " RETURNING (SELECT ended_at IS NULL FROM games WHERE id = ?1)",
        (game_id, seat),
    )
    if not any(row[0] for row in in_play):
        return
    [record] = (await totals.load(tx, guild_id, [user_id], [totals.ALL_TIME])).values()
    await tx.execute(
        "INSERT OR IGNORE INTO forgotten_seats VALUES (?, ?, ?, ?, ?, ?)",
        (game_id, seat, alias_of(user_id), *record.skill),
    )
    # In this transaction, because the game may end before `forget` reaches the other opponents.
    opponents = await tx.execute_fetchall(
        "SELECT user_id FROM seats WHERE game_id = ? AND user_id NOT NULL", (game_id,)
    )
    await rivals.replace_with_alias(tx, guild_id, user_id, [row[0] for row in opponents])
