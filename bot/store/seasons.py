"""A server's seasons. Closing one only starts a new set of totals."""

from typing import NamedTuple

from bot.game.refusal import Refused
from bot.store.database import Database
from bot.store.totals import CURRENT_SEASON


class Closed(NamedTuple):
    number: int
    points: int  # that each champion had


async def current(db: Database, guild_id: int) -> int:
    [(number,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(number)


async def close(db: Database, guild_id: int, now: float) -> Closed:
    """The most points make a champion. An empty season stays open, so asking twice is safe."""
    async with db.transaction() as tx:
        [(number,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
        [(points,)] = await tx.execute_fetchall(
            "SELECT max(by_points) FROM totals"
            " WHERE guild_id = ? AND period = ? AND by_points NOT NULL",
            (guild_id, str(number)),
        )
        if not points:
            raise Refused("empty_season", season=number)
        await tx.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, number, now))
        await tx.execute(
            "INSERT INTO champions SELECT guild_id, period, user_id FROM totals"
            " WHERE guild_id = ? AND period = ? AND by_points = ?",
            (guild_id, str(number), points),
        )
    return Closed(number, points)


async def champions(db: Database, guild_id: int, season: int) -> list[str]:
    """Their names."""
    rows = await db.report(
        "SELECT name FROM champions JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND season = ? ORDER BY user_id",
        (guild_id, season),
    )
    return [name for (name,) in rows]
