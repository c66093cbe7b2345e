"""When each server's next scheduled party starts."""

from typing import NamedTuple

from bot.party.rules.facts import MOST_UNPLAYED
from bot.store.database import Database, Transaction


class Next(NamedTuple):
    guild_id: int
    at: float
    paused: bool


async def set_next(tx: Transaction, guild_id: int, at: float | None) -> None:
    """None removes the server's schedule."""
    if at is None:
        await tx.execute("DELETE FROM party_schedules WHERE guild_id = ?", (guild_id,))
        return
    await tx.execute(
        "INSERT INTO party_schedules (guild_id, next_at) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET next_at = ?2",
        (guild_id, at),
    )


async def before(db: Database, moment: float) -> list[Next]:
    rows = await db.report(
        f"SELECT guild_id, next_at, unplayed >= {MOST_UNPLAYED} FROM party_schedules"
        " WHERE next_at < ?",
        (moment,),
    )
    return [Next(*row) for row in rows]


async def resume(tx: Transaction, guild_id: int) -> None:
    await tx.execute("UPDATE party_schedules SET unplayed = 0 WHERE guild_id = ?", (guild_id,))


async def note_unplayed(tx: Transaction, guild_id: int) -> bool:
    """Returns whether the schedule is now paused."""
    rows = await tx.execute_fetchall(
        "UPDATE party_schedules SET unplayed = unplayed + 1 WHERE guild_id = ? RETURNING unplayed",
        (guild_id,),
    )
    return any(unplayed >= MOST_UNPLAYED for (unplayed,) in rows)
