"""Reads what one finished game added to the standings, for its summary."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.standings.rules.counting import Solo
from bot.store.database import Database


class RatingChange(NamedTuple):
    rating: int
    change: int
    provisional: bool


@dataclass(frozen=True, slots=True)
class Recap:
    rounds: int = 0  # how many rounds counted
    ratings: dict[int, RatingChange] = field(default_factory=dict)  # by seat
    earlier_best: Solo | None = None  # the player's best in earlier solo games with these options


async def recap(db: Database, guild_id: int, game_id: int) -> Recap:
    rows = await db.read(
        "SELECT seat, rounds, rating, rating_change, provisional FROM results WHERE game_id = ?",
        (game_id,),
    )
    if rows:
        return Recap(
            max(rounds for _, rounds, *_ in rows),
            {seat: RatingChange(*rated) for seat, _, *rated in rows if rated[0] is not None},
        )
    best = await db.report(
        "SELECT other.turns, other.millis FROM solos this"
        " CROSS JOIN seats mine ON mine.game_id = this.game_id"
        " CROSS JOIN seats ON seats.user_id = mine.user_id AND seats.game_id < this.game_id"
        " CROSS JOIN solos other ON other.game_id = seats.game_id"
        " CROSS JOIN games ON id = other.game_id"
        " WHERE this.game_id = ? AND guild_id = ? AND other.challenge = this.challenge"
        " ORDER BY 1, 2 LIMIT 1",
        (game_id, guild_id),
    )
    return Recap(earlier_best=Solo(*best[0]) if best else None)


async def day_ended(db: Database, game_id: int) -> date:
    """In the server's time zone."""
    [(ended_at, timezone)] = await db.read(
        "SELECT coalesce(ended_at, started_at), json_extract(settings, '$.timezone')"
        " FROM games LEFT JOIN servers USING (guild_id) WHERE id = ?",
        (game_id,),
    )
    return datetime.fromtimestamp(ended_at, ZoneInfo(timezone or "UTC")).date()
