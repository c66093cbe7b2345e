"""Stores the month and the season in which each game counted, for the export."""

from bisect import bisect_right
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.standings.store.totals import open_periods
from bot.store.database import Database, Transaction

# Live tables wait while a transaction runs, so each one changes only this many games.
_AT_ONCE = 200


async def save(tx: Transaction, game_id: int, guild_id: int, now: float) -> None:
    """Call it before a game adds anything to the leaderboards, in the same transaction."""
    _, month, season = await open_periods(tx, guild_id, now)
    values = (game_id, month, int(season))
    await tx.execute(
        "INSERT OR IGNORE INTO earlier_results"
        " SELECT id, seat, month, season, rounds, points, recalled, chances, lucky, longest_run"
        " FROM games JOIN results ON game_id = id WHERE id = ? AND (month != ? OR season != ?)",
        values,
    )
    await tx.execute("UPDATE games SET month = ?2, season = ?3 WHERE id = ?1", values)


async def fill_in(db: Database, guild_id: int, timezone: str) -> None:
    """Gives each game that has no periods yet those in which it ended, or else began."""
    rows = await db.report(
        "SELECT closed_at FROM seasons WHERE guild_id = ? ORDER BY closed_at", (guild_id,)
    )
    closings, zone, after = [closed_at for (closed_at,) in rows], ZoneInfo(timezone), 0
    while games := await db.report(
        "SELECT id, coalesce(ended_at, started_at) FROM games"
        f" WHERE guild_id = ? AND id > ? AND month IS NULL ORDER BY id LIMIT {_AT_ONCE}",
        (guild_id, after),
    ):
        periods = [
            (f"{datetime.fromtimestamp(at, zone):%Y-%m}", 1 + bisect_right(closings, at), game_id)
            for game_id, at in games
        ]
        async with db.transaction() as tx:
            await tx.executemany(
                "UPDATE games SET month = ?, season = ? WHERE id = ? AND month IS NULL", periods
            )
        after = games[-1][0]
