"""Who came too late for a game, and wants to be invited to its rematch."""

from bot.game.refusal import Refused
from bot.game.seats import MOST_SEATS
from bot.store.database import Database, Transaction

# So long after a game, they are no longer waiting.
_WAIT_SECONDS = 60 * 60
_MOST = MOST_SEATS - 1


async def add(db: Database, game_id: int, user_id: int, now: float) -> None:
    async with db.transaction() as tx:
        await tx.execute(
            "DELETE FROM next_players WHERE (SELECT ended_at FROM games WHERE id = game_id) < ?",
            (now - _WAIT_SECONDS,),
        )
        others = await tx.execute_fetchall(
            "SELECT 1 FROM next_players WHERE game_id = ? AND user_id != ?", (game_id, user_id)
        )
        if len(list(others)) >= _MOST:
            raise Refused("table_full", most=MOST_SEATS)
        await tx.execute("INSERT OR IGNORE INTO next_players VALUES (?, ?)", (game_id, user_id))


async def waiting(db: Database, game_id: int, now: float) -> list[int]:
    rows = await db.read(
        "SELECT user_id FROM next_players JOIN games ON id = game_id"
        " WHERE game_id = ? AND ended_at >= ?",
        (game_id, now - _WAIT_SECONDS),
    )
    return [user_id for (user_id,) in rows]


async def clear(db: Database, game_id: int) -> None:
    await db.write("DELETE FROM next_players WHERE game_id = ?", (game_id,))


async def forget(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute(
        "DELETE FROM next_players"
        " WHERE (SELECT guild_id FROM games WHERE id = game_id) = ? AND user_id = ?",
        (guild_id, user_id),
    )
